package types

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/emit/comment"
	"github.com/respgen/respgen/generator/internal/model"
)

// maxListedCalls is the most methods that the package comment names.
const maxListedCalls = 12

const (
	aboutUnions = "A union is an interface: use a type switch to tell its variants apart, and expect its Unknown variant, " +
		"which holds what the schema does not declare."
	aboutCodecs = "Decoding a value and encoding it again gives equal JSON. Members that have no field are kept in [Extra]. " +
		"Decoding checks no constraint; the Validate methods do."
	aboutLicence = "The files whose first line names a Go file as their source are copied from respgen, under the " +
		"Apache License, Version 2.0: https://www.apache.org/licenses/LICENSE-2.0"
)

func packageDoc(f *jen.File, api *model.API, opts Options) {
	write := func(paragraphs ...string) {
		first, _, _ := strings.Cut(paragraphs[0], " ") // which stands for the name, so that none is put in front
		for _, line := range comment.Lines(first, strings.Join(paragraphs, "\n\n")) {
			f.PackageComment(line)
		}
	}
	subject := strings.Join(strings.Fields(api.Title+" "+api.Release), " ")
	write("Package "+opts.Package+" holds the types and the client of the API "+strconv.Quote(subject)+".",
		howToStart(api), aboutUnions, aboutCodecs, "# Origin", "Apart from its folder and its name, it was generated with:")
	f.PackageComment("//")
	f.PackageComment("//\t" + commandLine(opts.Flags))
	f.PackageComment("//")
	write(aboutLicence)
}

func howToStart(api *model.API) string {
	var calls []string
	for _, op := range api.Operations {
		if op.Plain {
			calls = append(calls, "[Client."+op.Name+"]")
		}
		if op.Event != nil {
			calls = append(calls, "[Client."+op.Name+"Stream]")
		}
	}
	if len(calls) == 0 || len(calls) > maxListedCalls {
		return "Create a [Client] with [NewClient]."
	}
	return "Create a [Client] with [NewClient], and call " + enumerate(calls, "or") + "."
}

var plainArgument = regexp.MustCompile(`^[\w.,/-]+$`)

// commandLine spells a command as a go:generate line would, on one line whatever flags hold.
func commandLine(flags []string) string {
	words := []string{"respgen"}
	for _, flag := range flags {
		if !plainArgument.MatchString(flag) {
			flag = strconv.Quote(flag)
		}
		words = append(words, flag)
	}
	return strings.Join(words, " ")
}
