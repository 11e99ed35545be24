package model

import "github.com/respgen/respgen/generator/diag"

// Operation is one method and path.
type Operation struct {
	ID     string // the document's operationId
	Name   string // of the Go method; the streaming one adds "Stream"
	Doc    string
	Pos    diag.Pos
	Method string // as it is sent
	Path   string // with {wire} for each of PathParams

	Deprecated bool
	// Auth is how the key is sent, or nil for the client's usual way.
	Auth *Auth

	// PathParams are scalars, in the path's order. Their names are Go parameters.
	PathParams []*Field
	// Query and Header are scalars or lists of scalars, unless they have a Spread. They
	// are the fields of the struct called ParamsName. That is empty if there are none,
	// or if the methods keep their signature and leave them to the call's options.
	Query, Header []*Field
	ParamsName    string

	// Body and Result are the JSON bodies: a Struct, a Union, another named
	// type or Raw. Each is nil where there is none.
	Body, Result *Type
	// BodyOptional says that a nil Body is left out, and is no mistake.
	BodyOptional bool
	// BodyMedia and ResultMedia are their media types, unless application/json.
	BodyMedia, ResultMedia string
	// Bodiless lists the statuses, apart from 204, that succeed without Result.
	Bodiless []int
	// Event is the type of a streamed reply's events, or nil. Server-sent events
	// that are a String are text, and all others JSON.
	Event *Type
	// LinesMedia is the media type of a stream of JSON lines, or "" for server-sent events.
	LinesMedia string
	// Frames is set if Event describes whole server-sent events, and not only their data.
	Frames *Frames
	// Plain is false for an operation that only streams.
	Plain bool
	// StreamField is the boolean field of Body that asks for a stream, and
	// StreamQuery the query parameter that does. The latter is not in Query.
	StreamField *Field
	StreamQuery string
	// StreamsByDefault says that the server streams unless it is asked not to.
	StreamsByDefault bool
}

// Frames describes server-sent events whose type has the members event, id, retry and data.
type Frames struct {
	// IsText says by an event's name whether its data is text or JSON. The name ""
	// stands for all others. An event that is not covered may have either.
	IsText map[string]bool
	// DefaultName is the name to give an event that has none, or "".
	DefaultName string
	// NumericID says that the schema takes an event's id for a number.
	NumericID bool
}
