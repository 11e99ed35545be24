package main

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/respgen/respgen/generator"
)

// typedFlags returns the flags that say what is typed already.
func typedFlags(in *generator.Input) *flag.FlagSet {
	flags := inputFlags(in)
	flags.Func("spec", "", single(&in.Spec))
	return flags
}

func audit(args []string, stdout, stderr io.Writer) error {
	var in generator.Input
	paths, err := parse(typedFlags(&in), args)
	if err != nil {
		return err
	}
	report, err := generator.Audit(in, paths)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	for _, f := range report.Findings {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s %s\n", f.Kind, f.Name, count(f.Count, "time"), f.First, f.Path)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, _ = fmt.Fprintln(stderr, summary(report))
	if err := report.Problems.Err(); err != nil {
		return err
	}
	if len(report.Findings) > 0 {
		return errReported
	}
	return nil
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
		{report.Accepted, "name in x-respgen-untyped", "names in x-respgen-untyped"},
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
