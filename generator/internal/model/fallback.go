package model

// WithFallbacks returns f and its fallbacks, in the order that a value is offered to them.
func (f *Field) WithFallbacks() []*Field { return append([]*Field{f}, f.Fallbacks...) }

// AllFields returns the fields of a struct, each followed by its fallbacks.
func (t *Type) AllFields() (all []*Field) {
	for _, f := range t.Fields {
		all = append(append(all, f), f.Fallbacks...)
	}
	return all
}
