package resolve

import "github.com/respgen/respgen/generator/internal/model"

// A sizer makes a pointer of each field through which a struct would contain
// itself, or grow too large. It finds the cycles by Tarjan's algorithm, so the
// result does not depend on where it starts.
type sizer struct {
	order map[*model.Type]int // of first visit, from 1
	stack []*model.Type
	size  map[*model.Type]int // in fields, once it is settled
}

func boundSizes(types []*model.Type) {
	s := &sizer{order: map[*model.Type]int{}, size: map[*model.Type]int{}}
	for _, t := range types {
		if s.order[t] == 0 {
			s.visit(t)
		}
	}
}

func byValue(f *model.Field) bool { return f.Type.Kind == model.Struct && !f.Pointer }

// visit returns the order of the first unsettled struct that t reaches.
func (s *sizer) visit(t *model.Type) int {
	low, base := len(s.order)+1, len(s.stack)
	s.order[t], s.stack = low, append(s.stack, t)
	for _, f := range t.Fields {
		switch {
		case !byValue(f) || s.size[f.Type] > 0:
		case s.order[f.Type] == 0:
			low = min(low, s.visit(f.Type))
		default:
			low = min(low, s.order[f.Type])
		}
	}
	if low == s.order[t] {
		s.settle(s.stack[base:])
		s.stack = s.stack[:base]
	}
	return low
}

// settle takes structs that all contain each other, and otherwise only settled ones.
func (s *sizer) settle(cycle []*model.Type) {
	for _, t := range cycle {
		for _, f := range t.Fields {
			if byValue(f) && (s.size[f.Type] == 0 || s.size[f.Type] > maxInline) {
				f.Pointer, f.Unset = true, "null"
			}
		}
	}
	for _, t := range cycle {
		s.size[t] = 1 + len(t.Fields)
		for _, f := range t.Fields {
			if byValue(f) {
				s.size[t] += s.size[f.Type]
			}
		}
	}
}
