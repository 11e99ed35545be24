package codec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ValidationError is a place where a value breaks its schema.
type ValidationError struct {
	// Path leads to the place, as in "input[0].content". It is empty for the
	// value as a whole.
	Path string
	// Message says what is wrong there.
	Message string
}

// Error returns the path and the message.
func (e *ValidationError) Error() string {
	if e.Path == "" {
		return e.Message
	}
	return e.Path + ": " + e.Message
}

func invalid(format string, args ...any) *ValidationError {
	return &ValidationError{Message: fmt.Sprintf(format, args...)}
}

// under puts step, a name or an index in brackets, in front of the path.
func (e *ValidationError) under(step string) *ValidationError {
	if e.Path != "" && e.Path[0] != '[' {
		step += "."
	}
	e.Path = step + e.Path
	return e
}

// A ruleSet holds what each schema demands. Rules follow the schemas, not the
// merged Go types, so a value is held to those of the direction it travels in.
type ruleSet map[string]*rule

// A rule is what one schema demands of a JSON value.
type rule struct {
	ref      string // the rule that stands in for this one
	kind     string // the JSON Schema type, or "" for any
	nullable bool

	enum     []string
	patterns []string
	limits   []limit
	members  []memberRule
	elem     *rule // for elements, or for the members that members lacks

	anyOf    []*rule
	tag      string // the member that selects among variants
	variants []variant
	family   string // the extensible union whose extensions are valid here
}

type memberRule struct {
	name     string
	required bool
	rule     *rule
}

type variant struct {
	tag, ref  string
	extension bool
}

// validate checks the encoding of v, which must satisfy one of the named rules.
func (rs ruleSet) validate(v value, names ...string) error {
	data, err := marshal(v)
	if err != nil {
		return err
	}
	options := make([]*rule, len(names))
	for i, name := range names {
		options[i] = rs[name]
	}
	if err := rs.checkAny(options, data, nil); err != nil {
		return err
	}
	return nil
}

// check returns the first fault of raw. members holds those of an object that
// has been split already.
func (rs ruleSet) check(r *rule, raw []byte, members []member) *ValidationError {
	switch {
	case r == nil || r.nullable && raw[0] == 'n':
		return nil
	case r.ref != "":
		return rs.check(rs[r.ref], raw, members)
	case !rs.admits(r, raw):
		return invalid("is %s, want %s", kindOf(raw), strings.Join(rs.kinds(r), " or "))
	case r.anyOf != nil || r.variants != nil:
		return rs.checkUnion(r, raw)
	case raw[0] == '{':
		return rs.checkObject(r, raw, members)
	case raw[0] == '[':
		return rs.checkArray(r, raw)
	}
	return r.checkScalar(raw)
}

// admits reports whether raw has a JSON type that r allows.
func (rs ruleSet) admits(r *rule, raw []byte) bool {
	switch {
	case r.ref != "":
		return rs.admits(rs[r.ref], raw)
	case r.anyOf != nil || r.variants != nil:
		return r.variants != nil && raw[0] == '{' ||
			slices.ContainsFunc(r.anyOf, func(option *rule) bool { return rs.admits(option, raw) })
	case r.kind == "integer":
		_, ok := parseInt(raw)
		return ok
	}
	return r.kind == "" || r.kind == kindOf(raw)
}

func (rs ruleSet) kinds(r *rule) []string {
	var kinds []string
	switch {
	case r.ref != "":
		return rs.kinds(rs[r.ref])
	case r.variants != nil:
		kinds = []string{"object"}
	case r.kind != "":
		kinds = []string{r.kind}
	}
	for _, option := range r.anyOf {
		kinds = append(kinds, rs.kinds(option)...)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func (rs ruleSet) checkUnion(r *rule, raw []byte) *ValidationError {
	if raw[0] != '{' || r.variants == nil {
		return rs.checkAny(r.anyOf, raw, nil)
	}
	members := split(raw)
	tagJSON := find(members, r.tag)
	tag := valueOf(tagJSON, decodeString[string])
	var options []*rule
	for _, v := range r.variants {
		if v.tag == tag || tag == "" {
			options = append(options, rs[v.ref])
		}
	}
	if tag == "" {
		// Only a variant that may go without its tag has anything useful to say.
		options = slices.DeleteFunc(options, func(option *rule) bool { return option.requires(r.tag) })
		options = append(options, r.anyOf...)
		if len(options) == 0 || tagJSON != nil && tagJSON[0] != 'n' {
			return invalid("is required, and names the kind of object").under(r.tag)
		}
	}
	if len(options) == 0 && r.family != "" {
		for _, v := range rs[r.family].variants {
			if v.tag == tag && !v.extension {
				return invalid("is %q, which is not allowed here", tag).under(r.tag)
			} else if v.tag == tag {
				options = append(options, rs[v.ref])
			}
		}
	}
	return rs.checkAny(options, raw, members) // an unknown tag has no rule to break
}

func (r *rule) requires(name string) bool {
	return slices.ContainsFunc(r.members, func(m memberRule) bool { return m.required && m.name == name })
}

// checkAny returns nil if raw satisfies an option, or if there is none. If not,
// it returns the fault under the option that raw was most likely meant for.
func (rs ruleSet) checkAny(options []*rule, raw []byte, members []member) *ValidationError {
	if raw[0] == '{' && members == nil {
		members = split(raw)
	}
	var best *ValidationError
	for _, likely := range []bool{true, false} {
		for _, option := range options {
			if !rs.admits(option, raw) || rs.likely(option, members) != likely {
				continue
			}
			err := rs.check(option, raw, members)
			if err == nil {
				return nil
			}
			if best == nil || len(err.Path) > len(best.Path) {
				best = err
			}
		}
		if best != nil {
			break
		}
	}
	return best
}

// likely reports whether members has no other value for any constant of r.
func (rs ruleSet) likely(r *rule, members []member) bool {
	if r.ref != "" {
		r = rs[r.ref]
	}
	return !slices.ContainsFunc(r.members, func(m memberRule) bool {
		if m.rule == nil || len(m.rule.enum) != 1 {
			return false
		}
		raw := find(members, m.name)
		return raw != nil && rs.check(m.rule, raw, nil) != nil
	})
}

func (rs ruleSet) checkObject(r *rule, raw []byte, members []member) *ValidationError {
	if r.members == nil && r.elem == nil && r.limits == nil {
		return nil
	}
	if members == nil {
		members = split(raw)
	}
	for _, m := range r.members {
		if value := find(members, m.name); value != nil {
			if err := rs.check(m.rule, value, nil); err != nil {
				return err.under(m.name)
			}
		} else if m.required {
			return invalid("is required").under(m.name)
		}
	}
	for _, m := range members {
		if r.elem == nil || slices.ContainsFunc(r.members, func(known memberRule) bool { return known.name == string(m.name) }) {
			continue
		}
		if err := rs.check(r.elem, m.raw, nil); err != nil {
			return err.under(string(m.name))
		}
	}
	return r.checkLimits(float64(len(members)))
}

func (rs ruleSet) checkArray(r *rule, raw []byte) (err *ValidationError) {
	n := 0
	_ = eachMember(raw, func(m member) bool { // raw is our own encoding
		if err = rs.check(r.elem, m.raw, nil); err != nil {
			err = err.under("[" + strconv.Itoa(n) + "]")
		}
		n++
		return err == nil
	})
	if err != nil {
		return err
	}
	return r.checkLimits(float64(n))
}

func split(raw []byte) []member {
	members := make([]member, 0, 8)
	_ = eachMember(raw, func(m member) bool { // raw is our own encoding
		members = append(members, m)
		return true
	})
	return members
}

// find returns the value of the last member called name, or nil.
func find(members []member, name string) []byte {
	for _, m := range slices.Backward(members) {
		if string(m.name) == name {
			return m.raw
		}
	}
	return nil
}
