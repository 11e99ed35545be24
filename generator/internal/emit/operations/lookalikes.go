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

// ResultLookalikes returns a literal of the runtime's lookalikes for the result, or "".
func (v *view) ResultLookalikes() string {
	if v.ChecksResponse() {
		return ""
	}
	var l lookalikes
	l.add(v.Result, v)
	return l.literal(v.client)
}

// EventLookalikes is ResultLookalikes for the events.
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
		l.add(payload, v)
	}
	return l.literal(v.client)
}

// add takes in the values of t. A schema that takes any value declares them all,
// unless the API is known to send errors in place of results.
func (l *lookalikes) add(t *model.Type, v *view) {
	client := v.client
	for _, object := range withVariants(t) {
		if !client.ErrorsInReplies {
			l.addOpen(object, v)
		}
		tagged := false
		for _, f := range []*model.Field{object.Field("type"), object.Field("object")} {
			if f != nil && f.Type.Kind == model.String && !tagged {
				tagged = f.Required()
				l.addTags(declaredValues(f), f.Wire == "type" || !client.ErrorsInReplies)
			}
		}
		l.untagged = l.untagged || !tagged && object.Field("error") != nil
	}
}

// addOpen takes in what an object allows without listing it, and the name that it gives its event.
func (l *lookalikes) addOpen(object *model.Type, v *view) {
	takesAny := object.Kind == model.Raw || object.Kind == model.Map
	takesAnyTag := false
	for _, name := range object.Rules {
		rule := v.rules[name]
		takesAny = takesAny || rule.Elem != nil && object.Field("type") == nil
		for _, member := range rule.Members {
			takesAnyTag = takesAnyTag || (member.Name == "type" || member.Name == "object") && v.takesAnyString(member.Rule)
		}
	}
	name := object.Field("event") // which many servers repeat in the line "event:"
	l.untagged = l.untagged || takesAny
	l.anyTag = l.anyTag || takesAny || takesAnyTag
	l.errors = l.errors || l.anyTag || name != nil && slices.Contains(declaredValues(name), "error")
}

// takesAnyString reports whether a rule allows strings, and lists none.
func (v *view) takesAnyString(rule *model.Rule) bool {
	if rule.Ref != "" {
		rule = v.rules[rule.Ref]
	}
	if rule.AnyOf != nil || rule.Variants != nil {
		return slices.ContainsFunc(rule.AnyOf, v.takesAnyString)
	}
	return rule.Enum == nil && (rule.Kind == "string" || rule.Kind == "")
}

// addTags takes in the values of a tag. With none, it takes any if it may be open.
func (l *lookalikes) addTags(tags []string, mayBeOpen bool) {
	if tags == nil && mayBeOpen {
		l.anyTag, l.errors = true, true
	}
	for _, tag := range tags {
		l.errors = l.errors || tag == "error" || tag == "response.error"
		if strings.HasSuffix(tag, "_error") {
			l.tags = append(l.tags, tag)
		}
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
