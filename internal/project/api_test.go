package project

import (
	"flag"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the API listing")

const (
	listingFile = root + "/docs/api.txt"
	listingHead = `The exported API. To refresh it: go test ./internal/project -update
A struct marked "codec" also has Extra, Has, Clear, Validate, MarshalJSON and UnmarshalJSON.
`
)

var codecMembers = []string{"Extra", "Has", "Clear", "Validate", "MarshalJSON", "UnmarshalJSON"}

func TestAPIListingIsCurrent(t *testing.T) {
	paths := public(t)
	importer := compiled(t, token.NewFileSet(), paths...)
	var b strings.Builder
	b.WriteString(listingHead)
	for _, path := range paths {
		pkg, err := importer.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&b, "\npackage %s\n\n", path)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				describe(&b, object)
			}
		}
	}
	if *update {
		if err := os.WriteFile(listingFile, []byte(b.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(listingFile); err != nil || strings.ReplaceAll(string(want), "\r\n", "\n") != b.String() {
		t.Errorf("the API differs from docs/api.txt (%v); run go test ./internal/project -update and review the change", err)
	}
}

func describe(b *strings.Builder, object types.Object) {
	short := func(pkg *types.Package) string {
		if pkg == object.Pkg() {
			return ""
		}
		return pkg.Name()
	}
	// The standard library has two names for raw JSON.
	spell := func(t types.Type) string {
		return strings.ReplaceAll(types.TypeString(t, short), "jsontext.Value", "json.RawMessage")
	}
	if _, isType := object.(*types.TypeName); !isType {
		fmt.Fprintln(b, types.ObjectString(object, short))
		return
	}
	form, receiver := spell(object.Type().Underlying()), types.Type(types.NewPointer(object.Type()))
	var members []types.Object
	switch t := object.Type().Underlying().(type) {
	case *types.Struct:
		form = "struct"
		for field := range t.Fields() {
			members = append(members, field)
		}
	case *types.Interface:
		form, receiver = "interface", object.Type()
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		members = append(members, method.Obj())
	}
	members = slices.DeleteFunc(members, func(m types.Object) bool { return !m.Exported() })
	isCodec := func(m types.Object) bool { return slices.Contains(codecMembers, m.Name()) }
	if rest := slices.DeleteFunc(slices.Clone(members), isCodec); len(members)-len(rest) == len(codecMembers) {
		form, members = form+" codec", rest
	}
	fmt.Fprintf(b, "type %s %s\n", object.Name(), form)
	for _, m := range members {
		if _, isMethod := m.(*types.Func); isMethod {
			fmt.Fprintf(b, "\t%s%s\n", m.Name(), strings.TrimPrefix(spell(m.Type()), "func"))
		} else {
			fmt.Fprintf(b, "\t%s %s\n", m.Name(), spell(m.Type()))
		}
	}
}
