package model

import "github.com/respgen/respgen/generator/diag"

// Operation is one method and path.
type Operation struct {
	ID     string // the document's operationId
	Name   string // of the Go method; the streaming one adds "Stream"
	Doc    string
	Pos    diag.Pos
	Method string // upper case
	Path   string // with {wire} for each of PathParams

	// PathParams are scalars, in the path's order. Their names are Go parameters.
	PathParams []*Field
	// Query and Header are scalars or lists of scalars, and the fields of the
	// struct called ParamsName. That is empty if there are none, or if the
	// methods keep their signature and leave them to the call's options.
	Query, Header []*Field
	ParamsName    string

	// Body and Result are the JSON bodies: a Struct, a Union, another named
	// type or Raw. Each is nil where there is none.
	Body, Result *Type
	// BodyMedia and ResultMedia are their media types, unless application/json.
	BodyMedia, ResultMedia string
	// Bodiless lists the statuses, apart from 204, that succeed without Result.
	Bodiless []int
	// Event is the type of a text/event-stream reply's events, or nil. Those of a
	// String are text, and the others JSON.
	Event *Type
	// Plain is false for an operation that only streams.
	Plain bool
	// StreamField is the boolean field of Body that asks for a stream, and
	// StreamQuery the query parameter that does. The latter is not in Query.
	StreamField *Field
	StreamQuery string
}
