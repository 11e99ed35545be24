package operations

import (
	"fmt"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// Lookalikes returns a literal of the runtime's type of that name, which says what
// values of t only look like errors. It is empty if none do.
func (v *view) Lookalikes(t *model.Type) string {
	objects := []*model.Type{t}
	for _, variant := range t.Variants {
		objects = append(objects, variant.Type)
	}
	var (
		untagged, anyTag bool
		tags             []string
	)
	for _, object := range objects {
		tagged := false
		for _, f := range []*model.Field{object.Field("type"), object.Field("object")} {
			if f == nil || f.Type.Kind != model.String || tagged {
				continue
			}
			tagged = f.Required()
			anyTag = anyTag || f.Wire == "type" && f.Consts == nil && f.Type.Values == nil
			tags = append(tags, f.Consts...)
			for _, value := range f.Type.Values {
				tags = append(tags, value.Wire)
			}
		}
		untagged = untagged || !tagged && object.Field("error") != nil
	}
	tags = slices.DeleteFunc(tags, func(tag string) bool { return !strings.HasSuffix(tag, "_error") })
	slices.Sort(tags)

	var fields []string
	if untagged {
		fields = append(fields, "untagged: true")
	}
	if anyTag {
		fields = append(fields, "anyTag: true")
	} else if len(tags) > 0 {
		fields = append(fields, fmt.Sprintf("tags: %#v", slices.Compact(tags)))
	}
	if fields == nil {
		return ""
	}
	return "lookalikes{" + strings.Join(fields, ", ") + "}"
}
