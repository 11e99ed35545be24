package generator

import (
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/importer"
	"github.com/respgen/respgen/generator/internal/overlay"
)

// ImportOptions says what to import.
type ImportOptions struct {
	// Input says what has a type already.
	Input
	// Slug is the vendor's short name. It starts new tags and the names of new types.
	Slug string
	// Document is the path of the vendor's OpenAPI 3 document.
	Document string
	// Operation is the id of its operation that creates a response. By default that is
	// found by its path.
	Operation string
}

// Import returns an overlay with what a vendor's own document adds to ours, and a warning
// for each thing that the overlay cannot express. Errors are as for [Generate].
func Import(opts ImportOptions) (text []byte, warnings diag.List, err error) {
	if err := checkSlug(opts.Slug); err != nil {
		return nil, nil, err
	}
	if opts.Document == "" {
		return nil, nil, usagef("there is no document to import; name the vendor's OpenAPI file")
	}
	base, err := opts.typed()
	if err != nil {
		return nil, nil, err
	}
	_, doc, problems := Input{Spec: opts.Document, Bare: true}.load()
	if err := problems.Err(); err != nil {
		return nil, nil, err
	}
	plan := overlay.New(base.Base, opts.Slug)
	problems = append(problems, importer.Import(plan, base.accepted, doc, opts.Operation)...)
	if err := problems.Err(); err != nil {
		return nil, nil, err
	}
	text, warnings, err = base.write(plan, "Imported by respgen from the provider's OpenAPI document, with its descriptions.")
	return text, append(problems, warnings...).Sorted(), err
}
