package generator

import (
	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/draft"
	"github.com/respgen/respgen/generator/internal/overlay"
)

// DraftOptions says what to draft an overlay for.
type DraftOptions struct {
	// Input says what has a type already.
	Input
	// Slug is the provider's short name. It starts new tags and the names of new types.
	Slug string
	// Paths holds files and folders of traffic, as for [Audit].
	Paths []string
	// Values adds the values that enums lack. Without it, no text of the traffic is in
	// the overlay but tags and the names of members.
	Values bool
}

// Draft returns an overlay that types what [Audit] finds. The list has a warning for all
// that the overlay leaves without a type, and an error for each file or body that could
// not be read; the overlay then covers the rest. Other errors are as for [Generate].
func Draft(opts DraftOptions) (text []byte, problems diag.List, err error) {
	if err := checkSlug(opts.Slug); err != nil {
		return nil, nil, err
	}
	if err := checkPaths(opts.Paths); err != nil {
		return nil, nil, err
	}
	base, err := opts.typed()
	if err != nil {
		return nil, nil, err
	}
	plan := overlay.New(base.Base, opts.Slug)
	drafter := draft.New(plan, base.accepted)
	report, err := base.read(opts.Paths, drafter.See)
	if err != nil {
		return nil, nil, err
	}
	drafter.Finish(opts.Values)
	const description = "Drafted by respgen from recorded traffic. A member is required if every sample had it."
	text, warnings, err := base.write(plan, description)
	return text, append(report.Problems, warnings...).Sorted(), err
}
