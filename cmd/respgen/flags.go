package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/respgen/respgen/generator"
)

// help takes the list of providers.
const help = `Respgen generates Go types and a client for the Open Responses API.

Usage:
  respgen [flags] -out DIR       generate the package in DIR
  respgen audit [flags] PATH...  list what has no type in recorded traffic: files
                                 or folders of JSON, events, JSON lines or HAR
  respgen draft -slug SLUG [flags] PATH...
                                 print an overlay that types it
  respgen import -slug SLUG [flags] DOCUMENT
                                 print an overlay with what a provider's own
                                 OpenAPI document adds
  respgen diff [flags] OLD NEW   list the changes between two documents, on the
                                 wire and in Go, and mark the breaking ones
  respgen spec [flags]           print the document with its overlays applied
  respgen version                print respgen's version

What to read:
  -spec FILE          an OpenAPI 3 document, in YAML or JSON, in place of the
                      embedded one (not for diff)
  -provider NAME,...  add built-in providers' extensions; may be repeated:
                      %s
  -overlay FILE       apply an OpenAPI Overlay, after the built-in ones and the
                      providers'; may be repeated
  -bare               leave out the built-in overlays and the helpers that need
                      them, for a document that is not Open Responses
  -operations ID,...  keep only the operations with these ids (to generate,
                      and for diff)

What to write:
  -out DIR            the package's folder; only files that respgen wrote are
                      replaced or removed
  -package NAME       the package's name (default: the folder's)
  -with LAYER,...     add subpackages: session (conversations and tools),
                      ws (WebSocket), server (an http.Handler),
                      mcp (an MCP server's tools for a session),
                      otel (OpenTelemetry spans and metrics)
  -check              write nothing, and list the files that are out of date

For draft and import:
  -slug SLUG          the provider's short name, for new tags and type names
  -values             let a draft add the values that enums lack; without it,
                      it takes only tags and members' names from the traffic
  -operation ID       the operation to import, if its path does not say

Example:
  //go:generate go tool respgen -overlay acme.yaml -with session -out gen

The exit code is 0 for success, 1 for bad input, stale output, a breaking change
or traffic without a type, and 2 for bad usage.
`

func usagef(format string, args ...any) error {
	return &generator.UsageError{Message: fmt.Sprintf(format, args...)}
}

func newFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("respgen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// inputFlags returns the flags of every command that reads a document.
func inputFlags(in *generator.Input) *flag.FlagSet {
	flags := newFlags()
	flags.Func("overlay", "", func(name string) error {
		if name == "" {
			return errEmpty
		}
		in.Overlays = append(in.Overlays, name)
		return nil
	})
	flags.Func("provider", "", commaList(&in.Providers))
	flags.BoolVar(&in.Bare, "bare", false, "")
	return flags
}

// errEmpty keeps an unset shell variable from selecting a default unnoticed.
var errEmpty = errors.New("it is empty")

// single reads a flag that may be given once.
func single(to *string) func(string) error {
	return func(value string) error {
		switch {
		case value == "":
			return errEmpty
		case *to != "":
			return fmt.Errorf("it is already %q, and takes one value", *to)
		}
		*to = value
		return nil
	}
}

// commaList reads a flag that may be repeated, and may hold several names.
func commaList(to *[]string) func(string) error {
	return func(value string) error {
		before := len(*to)
		for name := range strings.SplitSeq(value, ",") {
			if name = strings.TrimSpace(name); name != "" {
				*to = append(*to, name)
			}
		}
		if len(*to) == before {
			return errEmpty
		}
		return nil
	}
}

// parse reads flags from anywhere among args, and returns the other arguments.
func parse(flags *flag.FlagSet, args []string) (rest []string, err error) {
	for {
		switch err := flags.Parse(args); {
		case errors.Is(err, flag.ErrHelp):
			return nil, err
		case err != nil:
			return nil, usagef("%v", err)
		case flags.NArg() == 0:
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

// parseFlags reads a command line that holds nothing but flags.
func parseFlags(flags *flag.FlagSet, args []string) error {
	rest, err := parse(flags, args)
	if len(rest) > 0 {
		return usagef("unexpected argument %q; put a command first, and a flag before each file", rest[0])
	}
	return err
}
