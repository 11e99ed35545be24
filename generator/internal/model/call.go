package model

// Call says that a struct is a call of a tool.
type Call struct {
	Type *Type
	// Tools lists the tags of the tools that it calls.
	Tools []string
	// Continues is set if a reply that ends with such an item is not finished.
	Continues bool

	// Output is the struct that answers the call. It is nil if the server runs the
	// tool, and then the fields below are not set.
	Output *Type
	// ID and OutputID are the fields of Type and Output that pair the two.
	ID, OutputID *Field
	// Repeats lists the members that an output copies from its call. Each has fields
	// of one type in both structs, or none in either.
	Repeats []string
	// Failure is the JSON of an output that reports a failure, with the string
	// FailureText in place of the reason. It is empty if the output has no way to.
	Failure string
}

// FailureText stands for the reason in [Call.Failure].
const FailureText = "$text"

// Methods returns the names of the methods that c gives to t.
func (c *Call) Methods(t *Type) (names []string) {
	if t == c.Type {
		names = append(names, "Calls")
		if c.Continues {
			names = append(names, "ContinuesTurn")
		}
		if c.Output != nil {
			names = append(names, "GetCallID", "SetCallID", "NewOutput", "FillOutput", "Failure")
		}
	}
	if t == c.Output {
		names = append(names, "GetCallID", "SetCallID", "Answers")
	}
	return names
}

// Stream says that an event carries the text of a member of an item.
type Stream struct {
	// Events and Items list the tags of the two.
	Events, Items []string
	// Path leads to the item's member, through the objects around it.
	Path []string
	// From is the event's member that has the text.
	From string
	// Whole is set if that is all of the text, and not the next piece.
	Whole bool
}
