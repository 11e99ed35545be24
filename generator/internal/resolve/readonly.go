package resolve

import "github.com/respgen/respgen/generator/internal/model"

// spareReadOnly makes the readOnly members of request bodies optional, as only a
// reply must have them. A type that only replies hold stays as it is.
func (r *resolver) spareReadOnly(operations []*model.Operation) {
	seen := map[*model.Type]bool{}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		visit(t.Elem)
		for _, v := range t.Variants {
			visit(v.Type)
		}
		for _, f := range t.Fields {
			if r.readOnly[f] {
				r.spare(t, f)
			} else {
				visit(f.Type)
			}
		}
	}
	for _, op := range operations {
		visit(op.Body)
	}
}

// spare makes f optional, and lets owner be valid without it.
func (r *resolver) spare(owner *model.Type, f *model.Field) {
	f.Unset, f.Pointer = "", zeroIsAValue(f.Type)
	for _, name := range owner.Rules {
		members := r.rules[name].Members
		for i := range members {
			members[i].Required = members[i].Required && members[i].Name != f.Wire
		}
	}
}
