package resolve

import (
	"slices"

	"github.com/respgen/respgen/generator/internal/load"
)

// maxWrappers bounds a walk through wrappers, which are shallow but may form a cycle.
const maxWrappers = 16

// annotation returns the first value of keyword on s or on what s only wraps.
func (r *resolver) annotation(s *schema, keyword string, throughRefs bool) string {
	for range maxWrappers {
		if v := load.Get(s.node, keyword); v != nil {
			return v.Value
		}
		inner := r.wrapped(s)
		for _, part := range s.allOf {
			if v := load.Get(part.node, keyword); v != nil && part.name == "" {
				return v.Value
			}
		}
		if inner == nil || inner == s.ref && !throughRefs {
			break
		}
		s = inner
	}
	return ""
}

// wrapped returns the one schema that s adds nothing to but null or notes, or nil.
func (r *resolver) wrapped(s *schema) *schema {
	var inner []*schema
	if s.ref != nil {
		inner = append(inner, s.ref)
	}
	for _, part := range slices.Concat(s.allOf, slices.Concat(s.anyOf...)) {
		if c := r.flatten(part); len(c.leaves) > 1 || len(c.leaves) == 1 && c.leaves[0].kind != kindAny {
			if inner = append(inner, part); len(inner) > 1 {
				return nil
			}
		}
	}
	if len(inner) != 1 {
		return nil
	}
	return inner[0]
}

// referent returns the component that s only refers to, or nil.
func (r *resolver) referent(s *schema) *schema {
	c := r.flatten(s)
	for range maxWrappers {
		if s = r.wrapped(s); s == nil || !sameLeaves(r.flatten(s), c) {
			break
		} else if r.components[s.node] != "" {
			return s
		}
	}
	return nil
}
