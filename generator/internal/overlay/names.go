package overlay

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/resolve"
)

// maxName bounds the part of a name that comes from one tag or member.
const maxName = 60

var notASCII = regexp.MustCompile(`[^\x00-\x7f]+`)

// GoName returns a name for a type that is called text in JSON. It is fit for a $ref too.
func GoName(text string) string {
	name := resolve.GoName(notASCII.ReplaceAllString(text, " "))
	return name[:min(len(name), maxName)]
}

// ElementName returns a name for the elements of a list or a map with this name.
func ElementName(name string) string {
	for _, ending := range []struct{ plural, singular string }{
		{"ies", "y"}, {"sses", "ss"}, {"ches", "ch"}, {"xes", "x"}, {"ss", "ssEntry"}, {"us", "usEntry"}, {"s", ""},
	} {
		if stem, found := strings.CutSuffix(name, ending.plural); found && stem != "" {
			return stem + ending.singular
		}
	}
	return name + "Entry"
}

// VariantName returns a name for the variant of union with this tag, in the manner of
// the variants that it has.
func (p *Plan) VariantName(union *model.Type, tag string) string {
	if _, bare, found := strings.Cut(tag, ":"); found && bare != "" {
		tag = bare
	}
	prefix, rest, _ := strings.Cut(tag, ".")
	var structs, prefixed, suffixed int
	for _, v := range union.Variants {
		if v.Tags == nil {
			continue
		}
		structs++
		if strings.HasPrefix(v.Tags[0], prefix+".") {
			prefixed++
		}
		if strings.HasSuffix(v.Type.Name, union.Name) {
			suffixed++
		}
	}
	if 2*prefixed > structs && rest != "" { // a word that most tags start with says nothing
		tag = rest
	}
	name := GoName(tag)
	if (2*suffixed > structs || !p.IsExtensible(union)) && !strings.HasSuffix(name, union.Name) {
		name += union.Name
	}
	return name
}

// takenNames returns the names that a new schema cannot have.
func (p *Plan) takenNames() map[string]bool {
	taken := map[string]bool{}
	for name := range p.Reserved {
		taken[name] = true
	}
	for _, t := range p.API.Types {
		taken[t.Name] = true
		for _, v := range t.Values {
			taken[v.Name] = true
		}
	}
	if schemas := load.Get(load.Get(p.Doc.Root, "components"), "schemas"); schemas != nil {
		for pair := range slices.Chunk(schemas.Content, 2) {
			taken[pair[0].Value], taken[resolve.GoName(pair[0].Value)] = true, true
		}
	}
	return taken
}

// claim takes the first of wishes that is free, or else the last with a number. With the
// name it takes those that patterns make of it, where * stands for the name.
func claim(taken map[string]bool, patterns []string, wishes ...string) string {
	for n := 0; ; n++ {
		name := wishes[min(n, len(wishes)-1)]
		if n >= len(wishes) {
			name += strconv.Itoa(n - len(wishes) + 2)
		}
		needed := []string{name}
		for _, pattern := range patterns {
			needed = append(needed, strings.Replace(pattern, "*", name, 1))
		}
		if slices.ContainsFunc(needed, func(name string) bool { return taken[name] }) {
			continue
		}
		for _, name := range needed {
			taken[name] = true
		}
		return name
	}
}

// derivedNames returns patterns for the names that the generator makes of that of s.
func derivedNames(s *Shape) (patterns []string) {
	enum := "*"
	if s.IsUnion() {
		patterns, enum = []string{"*s", "*List", "*Value"}, "*Value"
	}
	if s.Values != nil {
		patterns = append(patterns, "*Object")
	}
	for _, value := range s.Enum {
		patterns = append(patterns, enum+strings.TrimPrefix(resolve.GoName("x "+value), "X"))
	}
	return patterns
}

// withSlug returns name with the provider's in front, unless it starts with that.
func (p *Plan) withSlug(name string) string {
	prefix := resolve.GoName(p.slug)
	if len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
		name = name[len(prefix):]
	}
	return resolve.GoName(prefix + " " + name)
}

// fieldNames returns a Go name for each of members whose own is that of an earlier one,
// or of a field of the struct t, which may be nil.
func fieldNames(t *model.Type, members []Member) map[string]string {
	taken := map[string]bool{"Clear": true} // such a field would take the place of the method
	if t != nil {
		for _, f := range t.AllFields() {
			taken[f.Name], taken[resolve.GoName(f.Wire)] = true, true
		}
	}
	var clashing []string
	for _, m := range members {
		name := resolve.GoName(m.Name)
		if taken[name] {
			clashing = append(clashing, m.Name)
		}
		taken[name] = true
	}
	renamed := map[string]string{}
	for _, member := range clashing {
		renamed[member] = claim(taken, nil, resolve.GoName(member)+"Field")
	}
	return renamed
}
