package codec

import (
	"fmt"
	"slices"
	"strconv"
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

// A validation is the check of one value.
type validation struct {
	// tried holds the results of options. It is nil until one has failed, as
	// nothing is checked twice before that.
	tried map[trial]*ValidationError
}

// A trial is a rule, and the value that is held to it.
type trial struct {
	rule *rule
	node *node
}

// validate checks what v would be encoded as, which must satisfy one of the named rules.
func (rs ruleSet) validate(v value, names ...string) error {
	linking.Do(rs.linkAll)
	w := takeWalker(taskOutline)
	defer w.release()
	defer w.outline.reset()
	v.walk(w)
	if w.err != nil {
		_, err := marshal(v) // whose error says where the fault is
		return err
	}
	root := w.outline.root()
	if root.kind == jsonNull { // a nil pointer
		return invalid("is null, want object")
	}
	options := make([]*rule, 0, 8)
	for _, name := range names {
		options = append(options, rs[name])
	}
	if err := new(validation).checkAny(options, root); err != nil {
		return err
	}
	return nil
}

// check returns the first fault of n.
func (v *validation) check(r *rule, n *node) *ValidationError {
	switch {
	case r == nil || r.nullable && n.kind == jsonNull:
		return nil
	case r.target != nil:
		return v.check(r.target, n)
	case !r.admits(n):
		return r.wrongType(n)
	case r.anyOf != nil || r.variants != nil:
		return v.checkUnion(r, n)
	case n.kind == jsonObject:
		return v.checkObject(r, n)
	case n.kind == jsonArray:
		return v.checkArray(r, n)
	case r.enum == nil && r.patterns == nil && r.limits == nil:
		return nil
	}
	return r.checkScalar(n)
}

// admits reports whether n has a JSON type that r allows.
func (r *rule) admits(n *node) bool { return r.types&n.kind != 0 }

func (r *rule) wrongType(n *node) *ValidationError {
	return invalid("is %s, want %s", n.kind&^jsonInteger, r.types)
}

func (v *validation) checkObject(r *rule, n *node) *ValidationError {
	if r.members == nil && r.elem == nil && r.limits == nil {
		return nil
	}
	n.read()
	for _, m := range r.members {
		if value := n.member(m.name); value != nil {
			if err := v.check(m.rule, value); err != nil {
				return err.under(m.name)
			}
		} else if m.required {
			return invalid("is required").under(m.name)
		}
	}
	if r.elem != nil {
		if err := v.checkUndeclared(r, n); err != nil {
			return err
		}
	}
	return r.checkLimits(float64(len(n.children)))
}

// checkUndeclared holds the members that r does not list to r.elem.
func (v *validation) checkUndeclared(r *rule, n *node) *ValidationError {
	for i := range n.children {
		value := &n.children[i]
		if slices.ContainsFunc(r.members, func(m memberRule) bool { return m.name == value.name }) {
			continue
		}
		if err := v.check(r.elem, value); err != nil {
			return err.under(value.name)
		}
	}
	return nil
}

func (v *validation) checkArray(r *rule, n *node) *ValidationError {
	n.read()
	for i := range n.children {
		if err := v.check(r.elem, &n.children[i]); err != nil {
			return err.under("[" + strconv.Itoa(i) + "]")
		}
	}
	return r.checkLimits(float64(len(n.children)))
}
