package operations

import (
	"fmt"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// lookalikes mirrors the runtime's type of that name: the values of a result or an
// event that are declared, and so only look like errors.
type lookalikes struct {
	untagged, errors, anyTag bool
	tags                     []string
}

// ResultLookalikes returns a literal of the runtime's lookalikes for the result, or
// "". Without the convention of errors in replies, the runtime looks for none.
func (v *view) ResultLookalikes() string {
	if !v.client.ErrorsInReplies || v.ChecksResponse() {
		return ""
	}
	var l lookalikes
	l.add(v.Result)
	return l.literal(v.client)
}

// EventLookalikes is ResultLookalikes for the events. Any stream may end in an error
// that its schema does not declare, as a server has no other way left to report one.
func (v *view) EventLookalikes() string {
	if v.Folds() || v.TextEvents() {
		return ""
	}
	var l lookalikes
	payloads := []*model.Type{v.Event}
	if v.Frames != nil {
		payloads, l.errors = unframe(v.Event)
	}
	for _, payload := range payloads {
		l.add(payload)
		if !v.client.ErrorsInReplies && (payload.Kind == model.Raw || payload.Kind == model.Map) {
			l = lookalikes{untagged: true, errors: true, anyTag: true}
		}
	}
	return l.literal(v.client)
}

// add takes in the values of t.
func (l *lookalikes) add(t *model.Type) {
	for _, object := range withVariants(t) {
		tagged := false
		for _, f := range []*model.Field{object.Field("type"), object.Field("object")} {
			if f == nil || f.Type.Kind != model.String || tagged {
				continue
			}
			tagged = f.Required()
			tags := declaredValues(f)
			l.anyTag = l.anyTag || f.Wire == "type" && tags == nil
			l.errors = l.errors || l.anyTag || slices.Contains(tags, "error") || slices.Contains(tags, "response.error")
			for _, tag := range tags {
				if strings.HasSuffix(tag, "_error") {
					l.tags = append(l.tags, tag)
				}
			}
		}
		l.untagged = l.untagged || !tagged && object.Field("error") != nil
	}
}

// unframe returns the types of the data in frames, and whether one may be named "error".
func unframe(frames *model.Type) (payloads []*model.Type, namesErrors bool) {
	for _, frame := range withVariants(frames) {
		if name := frame.Field("event"); name != nil {
			names := declaredValues(name)
			namesErrors = namesErrors || names == nil || slices.Contains(names, "error")
		}
		if data := frame.Field("data"); data != nil {
			payloads = append(payloads, data.Type)
		}
	}
	return payloads, namesErrors
}

func withVariants(t *model.Type) []*model.Type {
	types := []*model.Type{t}
	for _, variant := range t.Variants {
		types = append(types, variant.Type)
	}
	return types
}

// declaredValues returns the values that a field lists, or nil if it takes any.
func declaredValues(f *model.Field) []string {
	values := slices.Clone(f.Consts)
	for _, value := range f.Type.Values {
		values = append(values, value.Wire)
	}
	return values
}

func (l lookalikes) literal(client model.Client) string {
	var fields []string
	if l.untagged {
		fields = append(fields, "untagged: true")
	}
	if l.errors && !client.ErrorsInReplies {
		fields = append(fields, "errors: true")
	}
	if l.anyTag {
		fields = append(fields, "anyTag: true")
	} else if len(l.tags) > 0 {
		fields = append(fields, fmt.Sprintf("tags: %#v", slices.Compact(slices.Sorted(slices.Values(l.tags)))))
	}
	if fields == nil {
		return ""
	}
	return "lookalikes{" + strings.Join(fields, ", ") + "}"
}
