package codec

// A fallback is a further field for one member, which takes values that are misfits for
// the member's own field. An overlay declares one with x-respgen-instead-of.

// decodeFallback decodes into *p the value that the fields before it have rejected. Its
// mark is never absent, as a fallback is optional. If that value fits, or none was
// rejected, the member leaves Extra alone.
func decodeFallback[T any](d *decoder, p *T, rejected *bool, decode func(*decoder, *T) mark) mark {
	*p = *new(T) // a member may come twice, and the last one counts
	if !*rejected || d.misfit == nil {
		return plain
	}
	d.next, d.misfit = d.misfit, nil
	m := decode(d, p)
	if *rejected = m == absent; *rejected {
		return plain
	}
	return m
}

// firstHolder returns the index of the first field that holds a member's value, among the
// member's own and its fallbacks. If none does, it is the member's own.
func firstHolder(holds ...bool) int {
	for i, held := range holds {
		if held {
			return i
		}
	}
	return 0
}

// visits reports whether to walk one of the fields of a member that has fallbacks. Only the
// one that holds the value is in the JSON, but all are copied and cleared.
func (w *walker) visits(holder bool) bool {
	return holder || w.task == taskCopy || w.task == taskClear
}
