package resolve

import (
	"slices"

	"github.com/respgen/respgen/generator/internal/load"
)

// maxWrappers bounds a walk through wrappers, which are shallow but may form a cycle.
const maxWrappers = 16

// A reach says how far to look for an annotation.
type reach bool

const (
	inPlace     reach = false // in the schema, and the parts and alternatives written within it
	throughRefs reach = true  // in what those refer to as well
)

// annotation returns the first value of keyword on s or on what s only wraps.
func (r *resolver) annotation(s *schema, keyword string, reach reach) string {
	for range maxWrappers {
		if load.Get(s.node, keyword) != nil {
			return text(s.node, keyword)
		}
		for _, part := range s.allOf {
			if load.Get(part.node, keyword) != nil && part.name == "" {
				return text(part.node, keyword)
			}
		}
		inner := r.wrapped(s)
		if inner == nil || inner == s.ref && reach == inPlace {
			break
		}
		s = inner
	}
	return ""
}

func (r *resolver) isDeprecated(s *schema) bool {
	return r.annotation(s, "deprecated", inPlace) == "true"
}

func (r *resolver) isWritable(s *schema) bool {
	return r.annotation(s, "readOnly", throughRefs) != "true"
}

// wrapped returns the one schema that s adds nothing to but null or notes, or nil.
func (r *resolver) wrapped(s *schema) *schema {
	inner := s.ref
	for _, part := range s.partsAndOptions() {
		if !r.flatten(part).hasType() {
			continue
		}
		if inner != nil {
			return nil
		}
		inner = part
	}
	return inner
}

// partsAndOptions returns the schemas of the allOf, the oneOf and the anyOf of s.
func (s *schema) partsAndOptions() []*schema { return slices.Concat(s.allOf, s.options()) }

// options returns the schemas of the oneOf and the anyOf of s.
func (s *schema) options() []*schema { return slices.Concat(s.anyOf...) }

// referent returns the component that s only refers to, or nil.
func (r *resolver) referent(s *schema) *schema {
	c := r.flatten(s)
	for range maxWrappers {
		s = r.wrapped(s)
		if s == nil || !sameLeaves(r.flatten(s), c) {
			break
		}
		if r.components[s.node] != "" {
			return s
		}
	}
	return nil
}
