package importer

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// valuesOf returns the strings that a field's schema lists, or nil.
func valuesOf(f *model.Field) []string {
	if f.Consts != nil {
		return f.Consts
	}
	var values []string
	for _, v := range f.Type.Values {
		values = append(values, v.Wire)
	}
	return values
}

// statedTags returns the values that the schemas give the member key of the struct t, which
// stands in the place of the type in: itself, or a union.
func statedTags(in, t *model.Type, key string) (tags []string) {
	if f := t.Field(key); f != nil {
		tags = valuesOf(f)
	}
	for _, v := range in.Variants {
		if v.Type == t && in.Tag == key && v.Tags != nil {
			tags = v.Tags
		}
	}
	// OpenAPI takes a schema's name for its tag where a discriminator has no other. No
	// server of this API sends those.
	if len(tags) == 1 && tags[0] == componentName(t) && tags[0] != strings.ToLower(tags[0]) {
		return nil
	}
	return tags
}

// componentName returns the name of t among the vendor's components, or "" if it is written in place.
func componentName(t *model.Type) string {
	if len(t.Schemas) == 0 || path.Dir(t.Schemas[0]) != "#/components/schemas" {
		return ""
	}
	return path.Base(t.Schemas[0])
}

var (
	// quotedWord matches a value as a description gives it: `word` or `"word"`.
	quotedWord = regexp.MustCompile("`\"?([a-z][\\w.:-]*)\"?`")
	// wordStart matches where a word starts within a name in CamelCase.
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)
)

// tagsOf returns the tags that the vendor's struct t has as a variant of our union. Some
// documents make the tag a plain string, or leave it out. Then the string's description
// may tell, or else the name or the members of t.
func (im *importer) tagsOf(in, t, union *model.Type) []string {
	tags, f := statedTags(in, t, union.Tag), t.Field(union.Tag)
	if tags != nil || f == nil {
		return tags
	}
	for _, match := range quotedWord.FindAllStringSubmatch(f.Doc, -1) {
		if match[1] != union.Tag && !slices.Contains(tags, match[1]) {
			tags = append(tags, match[1])
		}
	}
	if tags != nil {
		return tags
	}

	name := strings.ToLower(wordStart.ReplaceAllString(componentName(t), "${1}${3}_${2}${4}"))
	for ending := name; ending != ""; _, ending, _ = strings.Cut(ending, "_") {
		if union.VariantFor(ending) != nil {
			return []string{ending}
		}
	}
	if _, shared := lookalike(union, t); name == "" || shared == len(t.Fields) {
		return nil
	}
	im.plan.Warnings.Warnf(t.Pos, "%s does not say what its tag is, so it gets %q; check that with respgen audit",
		componentName(t), name)
	return []string{name}
}

// lookalike returns the variant of union that the vendor's struct t, which has no tag,
// shares most members with, and how many. It is nil unless they are over half of those of t.
func lookalike(union, t *model.Type) (best *model.Type, most int) {
	for _, v := range union.Variants {
		if !v.Untagged && t.Field(union.Tag) == nil {
			continue // no object of t would be decoded as it
		}
		shared := 0
		for _, f := range t.Fields {
			if v.Type.Field(f.Wire) != nil {
				shared++
			}
		}
		if shared > most && shared > len(t.Fields)/2 {
			best, most = v.Type, shared
		}
	}
	return best, most
}
