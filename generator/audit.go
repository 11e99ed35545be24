package generator

import (
	"cmp"
	"errors"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/traffic"
)

// Finding is something in traffic that has no type.
type Finding struct {
	// Kind is "unknown tag", "unknown member", "unknown value" or "wrong type".
	Kind string
	// Name says what it is, by the Go name of a type and the JSON name of a member, as in
	// `Item "acme:note"`, `Usage.cost` or `Response.created_at as string`.
	Name string
	// Count is how often it came.
	Count int
	// First is where the first body that has it starts, and Path is its JSONPath in that body.
	First diag.Pos
	Path  string
}

// Report is what [Audit] found.
type Report struct {
	// Findings is sorted by kind and name.
	Findings []Finding
	// Accepted holds those that are not among Findings, as x-respgen-untyped lists them.
	Accepted []Finding

	// Requests, Responses and Events count what was read.
	Requests, Responses, Events int
	// Errors counts the error bodies that were passed over, and Others the files and
	// values that are no traffic of this API.
	Errors, Others int
	// Problems has an error for each file or body that could not be read.
	Problems diag.List
}

// Audit reads the recorded traffic in the files and folders at paths, and reports what
// the package generated from in would leave without a type. A fault in the traffic goes
// in the report, and the rest is still read. Other errors are as for [Generate].
func Audit(in Input, paths []string) (*Report, error) {
	if err := checkPaths(paths); err != nil {
		return nil, err
	}
	base, err := in.typed()
	if err != nil {
		return nil, err
	}
	var findings audit.Findings
	report, err := base.read(paths, func(s audit.Sighting, pos diag.Pos) error {
		_, err := findings.Add(s, pos)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, f := range findings.Sorted() {
		finding := Finding{string(f.Kind), f.Name(), f.Count, f.First, f.Path}
		if base.accepted.Has(f.Gap) {
			report.Accepted = append(report.Accepted, finding)
		} else {
			report.Findings = append(report.Findings, finding)
		}
	}
	return report, nil
}

func checkPaths(paths []string) error {
	if len(paths) == 0 {
		return usagef("there is no traffic to read; name its files or folders")
	}
	for _, path := range paths {
		if path == "" {
			return usagef("a path is empty; name a file or a folder of traffic")
		}
	}
	return nil
}

var errNoTraffic = errors.New("these paths hold no request, response or event of this API; " +
	"pass JSON bodies, event streams, JSON lines or HAR files")

// read calls see for all that has no type in the traffic at paths. It returns a report
// without findings.
func (t *typed) read(paths []string, see func(audit.Sighting, diag.Pos) error) (*Report, error) {
	tally, problems := traffic.Read(t.API, paths, func(body traffic.Body) error {
		sightings, err := audit.Walk(body)
		if err != nil {
			return err
		}
		for _, s := range sightings {
			err = cmp.Or(err, see(s, body.Pos))
		}
		return err
	})
	if tally.Requests+tally.Responses+tally.Events+tally.Errors == 0 {
		return nil, cmp.Or(problems.Err(), errNoTraffic)
	}
	return &Report{
		Requests: tally.Requests, Responses: tally.Responses, Events: tally.Events,
		Errors: tally.Errors, Others: tally.Others, Problems: problems.Sorted(),
	}, nil
}
