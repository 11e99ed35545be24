package main

import (
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/respgen/respgen/generator"
	"github.com/respgen/respgen/generator/diag"
)

// typedFlags returns the flags that say what is typed already.
func typedFlags(in *generator.Input) *flag.FlagSet {
	flags := inputFlags(in)
	flags.Func("spec", "", single(&in.Spec))
	return flags
}

// saveMemory undoes what main does for short runs, as traffic may be of any size.
func saveMemory() { debug.SetGCPercent(100) }

func audit(args []string, stdout, stderr io.Writer) error {
	saveMemory()
	var in generator.Input
	paths, err := parse(typedFlags(&in), args)
	if err != nil {
		return err
	}
	report, err := generator.Audit(in, paths)
	if err != nil {
		return err
	}
	if err := printFindings(stdout, "", report.Findings); err != nil {
		return err
	}
	_ = printFindings(stderr, "passed over: ", report.Accepted)
	_, _ = fmt.Fprintln(stderr, summary(report))
	if err := report.Problems.Err(); err != nil {
		return err
	}
	if len(report.Findings) > 0 {
		return errReported
	}
	return nil
}

// printFindings prints a table, with prefix in front of each row.
func printFindings(w io.Writer, prefix string, findings []generator.Finding) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, f := range findings {
		_, _ = fmt.Fprintf(table, "%s%s\t%s\t%s\t%s %s\n", prefix, f.Kind, f.Name, count(f.Count, "time"), f.First, f.Path)
	}
	return table.Flush()
}

func draft(args []string, stdout, stderr io.Writer) (err error) {
	saveMemory()
	var opts generator.DraftOptions
	flags := typedFlags(&opts.Input)
	flags.Func("slug", "", single(&opts.Slug))
	flags.BoolVar(&opts.Values, "values", false, "")
	if opts.Paths, err = parse(flags, args); err != nil {
		return err
	}
	text, problems, err := generator.Draft(opts)
	return printOverlay(stdout, stderr, text, problems, err)
}

func importDocument(args []string, stdout, stderr io.Writer) error {
	var opts generator.ImportOptions
	flags := typedFlags(&opts.Input)
	flags.Func("slug", "", single(&opts.Slug))
	flags.Func("operation", "", single(&opts.Operation))
	documents, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(documents) != 1 {
		return usagef("import reads one document; run respgen import -slug SLUG DOCUMENT")
	}
	opts.Document = documents[0]
	text, warnings, err := generator.Import(opts)
	return printOverlay(stdout, stderr, text, warnings, err)
}

// printOverlay prints all that came of a draft or an import, and fails if a part of it did.
func printOverlay(stdout, stderr io.Writer, text []byte, problems diag.List, err error) error {
	if _, err := stdout.Write(text); err != nil {
		return err
	}
	for _, problem := range problems {
		_, _ = fmt.Fprintln(stderr, problem)
	}
	if err == nil && problems.Err() != nil {
		return errReported
	}
	return err
}

// summary says in one line what was read, found and passed over.
func summary(report *generator.Report) string {
	line := fmt.Sprintf("%s without a type in %s, %s and %s", count(len(report.Findings), "name"),
		count(report.Requests, "request"), count(report.Responses, "response"), count(report.Events, "event"))
	var passedOver []string
	for _, part := range []struct {
		n         int
		one, many string
	}{
		{report.Errors, "error body", "error bodies"},
		{report.Others, "other file or value", "other files or values"},
		{len(report.Accepted), "name in x-respgen-untyped", "names in x-respgen-untyped"},
	} {
		if part.n == 1 {
			passedOver = append(passedOver, "1 "+part.one)
		} else if part.n > 1 {
			passedOver = append(passedOver, fmt.Sprint(part.n, " ", part.many))
		}
	}
	if passedOver != nil {
		line += "; passed over " + strings.Join(passedOver, ", ")
	}
	return line
}

// count returns n and a noun whose plural ends in s.
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
