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

// under returns e with step, a name or an index in brackets, in front of the path.
func (e *ValidationError) under(step string) *ValidationError {
	if e.Path != "" && e.Path[0] != '[' {
		step += "."
	}
	return &ValidationError{Path: step + e.Path, Message: e.Message}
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

// A validation is the check of one JSON text.
type validation struct {
	rules ruleSet
	// tried holds the results of options. It is nil until one has failed, as
	// nothing is checked twice before that.
	tried map[trial]*ValidationError
}

// A trial is a rule, and the start of the value that is held to it.
type trial struct {
	rule  *rule
	start *byte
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
	if data[0] == 'n' { // a nil pointer
		return invalid("is null, want object")
	}
	if err := (&validation{rules: rs}).checkAny(options, data, nil); err != nil {
		return err
	}
	return nil
}

// check returns the first fault of raw. members holds those of an object that
// has been split already.
func (v *validation) check(r *rule, raw []byte, members []member) *ValidationError {
	switch {
	case r == nil || r.nullable && raw[0] == 'n':
		return nil
	case r.ref != "":
		return v.check(v.rules[r.ref], raw, members)
	case !v.rules.admits(r, raw):
		return invalid("is %s, want %s", kindOf(raw), strings.Join(v.rules.kinds(r), " or "))
	case r.anyOf != nil || r.variants != nil:
		return v.checkUnion(r, raw)
	case raw[0] == '{':
		return v.checkObject(r, raw, members)
	case raw[0] == '[':
		return v.checkArray(r, raw)
	}
	return r.checkScalar(raw)
}

// admits reports whether raw has a JSON type that r allows.
func (rs ruleSet) admits(r *rule, raw []byte) bool {
	switch {
	case r.ref != "":
		return rs.admits(rs[r.ref], raw)
	case r.anyOf != nil || r.variants != nil:
		return r.variants != nil && raw[0] == '{' || rs.admitsAny(r.anyOf, raw)
	case r.kind == "integer":
		_, ok := parseInt(raw)
		return ok
	}
	return r.kind == "" || r.kind == kindOf(raw)
}

func (rs ruleSet) admitsAny(options []*rule, raw []byte) bool {
	return slices.ContainsFunc(options, func(option *rule) bool { return rs.admits(option, raw) })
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

func (v *validation) checkObject(r *rule, raw []byte, members []member) *ValidationError {
	if r.members == nil && r.elem == nil && r.limits == nil {
		return nil
	}
	if members == nil {
		members = split(raw)
	}
	for _, m := range r.members {
		if value := find(members, m.name); value != nil {
			if err := v.check(m.rule, value, nil); err != nil {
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
		if err := v.check(r.elem, m.raw, nil); err != nil {
			return err.under(string(m.name))
		}
	}
	return r.checkLimits(float64(len(members)))
}

func (v *validation) checkArray(r *rule, raw []byte) (err *ValidationError) {
	n := 0
	_ = eachMember(raw, func(m member) bool { // raw is our own encoding
		if err = v.check(r.elem, m.raw, nil); err != nil {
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
