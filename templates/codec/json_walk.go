package codec

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// Each walkX does the walker's task on *p. Only clearing and copying write to it.

// emptied empties *p if that is the task, and reports whether it did.
func emptied[T any](w *walker, p *T) bool {
	if w.task != taskClear && !w.readOnly {
		return false
	}
	*p, w.readOnly = *new(T), false
	return true
}

func walkString[T ~string](w *walker, p *T) {
	if !emptied(w, p) {
		w.string(string(*p))
	}
}

func walkBool[T ~bool](w *walker, p *T) {
	if !emptied(w, p) {
		w.literal(strconv.FormatBool(bool(*p)))
	}
}

func walkInt[T ~int | ~int64](w *walker, p *T) {
	if !emptied(w, p) {
		w.int(int64(*p))
	}
}

func walkUint[T ~uint64](w *walker, p *T) {
	if !emptied(w, p) {
		w.literal(strconv.FormatUint(uint64(*p), 10))
	}
}

func walkFloat[T ~float64](w *walker, p *T) {
	if !emptied(w, p) {
		w.float(float64(*p))
	}
}

func walkRaw[T ~[]byte](w *walker, p *T) {
	switch {
	case emptied(w, p):
	case w.task == taskCopy:
		*p = bytes.Clone(*p)
	default:
		w.raw(*p)
	}
}

func walkStruct[T any, P structPointer[T]](w *walker, p *T) {
	if !emptied(w, p) {
		P(p).walk(w)
	}
}

// walkStructPointer is walkPointer for a struct. It compiles to one function for all of them.
func walkStructPointer[P interface {
	comparable
	value
}](w *walker, p *P) {
	switch {
	case emptied(w, p):
	case *p == *new(P):
		w.null()
	case w.task == taskCopy:
		*p, _ = w.copyOf(*p).(P)
	default:
		(*p).walk(w)
	}
}

func walkUnion[U value](w *walker, p *U) {
	switch v := value(*p); {
	case emptied(w, p):
	case v == nil:
		w.null()
	case w.task == taskCopy:
		*p, _ = w.copyOf(v).(U)
	default:
		v.walk(w)
	}
}

func walkPointer[T any](w *walker, p **T, walk func(*walker, *T)) {
	switch {
	case emptied(w, p):
	case *p == nil:
		w.null()
	case w.task == taskCopy:
		*p = new(**p)
		fallthrough
	default:
		walk(w, *p)
	}
}

func walkList[S ~[]T, T any](w *walker, p *S, walk func(*walker, *T)) {
	if emptied(w, p) || w.task == taskProbe {
		return
	}
	if w.task == taskCopy {
		*p = slices.Clone(*p)
	}
	w.open('[')
	for i := range *p {
		walk(w, &(*p)[i])
	}
	w.close(']')
}

func walkMap[M ~map[string]T, T any](w *walker, p *M, walk func(*walker, *T)) {
	if emptied(w, p) || w.task == taskProbe {
		return
	}
	if w.task == taskCopy {
		*p = maps.Clone(*p)
	}
	w.open('{')
	if len(*p) > 0 {
		var v T
		for _, name := range slices.Sorted(maps.Keys(*p)) {
			v = (*p)[name]
			w.name(name)
			if walk(w, &v); w.task == taskCopy {
				(*p)[name] = v
			}
		}
	}
	w.close('}')
}

// structMember is member for a struct that is not behind a pointer. Unless the
// wire or Extra says otherwise, such a struct counts as set even when empty.
func (w *walker) structMember(key string, v value, m *mark) bool {
	expected := *m == plain && (len(w.extras) == w.firstExtra || w.inExtra(nameOfKey(key)) == nil)
	return w.member(key, expected || !reflect.ValueOf(v).Elem().IsZero(), m, "{}")
}
