package model

// Rule is what a schema demands of a JSON value. Rules follow the document's
// schemas, not the merged Go types, so input and output keep their own.
type Rule struct {
	// Ref names an entry of API.Rules that stands in for this rule. Only
	// Nullable is set beside it.
	Ref string
	// Kind is "string", "integer", "number", "boolean", "array", "object" or
	// "null". It is empty for any value, and beside AnyOf or Variants.
	Kind     string
	Nullable bool

	// Enum lists the values allowed, sorted: strings as they are, others as JSON.
	Enum     []string
	Patterns []string
	// Limits is sorted by keyword.
	Limits []Limit
	// Members are the properties of an object.
	Members []Member
	// Elem governs an array's elements, or the members that Members lacks.
	Elem *Rule

	// AnyOf holds alternatives, apart from those in Variants.
	AnyOf []*Rule
	// Tag is the member that selects among Variants.
	Tag      string
	Variants []RuleVariant
	// Family names the rule of the extensible union that this one is part of.
	// Its extensions are valid here, and its other variants are not.
	Family string
}

// Limit is a numeric constraint, such as maxLength or minimum.
type Limit struct {
	Keyword string
	Value   float64
}

// Member is a property of an object.
type Member struct {
	Name     string
	Required bool
	Rule     *Rule
	// Borrowed is set for a property that only a twin of the object declares.
	Borrowed bool
}

// RuleVariant is the rule for objects with one tag.
type RuleVariant struct {
	Tag, Ref string
	// Extension is set for a variant that an overlay defined.
	Extension bool
}
