package codec

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// A walker visits a value's members in the order of its JSON. Each generated type
// has one walk method, which serves every task, so a task adds no code to a type.
// The first error sticks.
type walker struct {
	task  walkTask
	err   error
	depth int

	objectScope
	extras   []extraMember // of all open objects, the innermost last
	spelling []byte        // how the float that comes next was sent

	buf         []byte   // encoding: the JSON so far
	compact     rawCache // encoding
	outline     outline  // outlining
	target      string   // probing and clearing: the name of the member
	found       bool     // probing: the member is there, and is not null
	asInput     bool     // copying: the copy is to be sent back
	readOnly    bool     // copying: only a server sends the member that comes next
	copiedExtra Extra    // copying: the Extra that may have that member too
	formCopy    value    // copying: the copy of a union's list, map or raw form
}

// A walkTask is what a walk is for.
type walkTask uint8

const (
	taskEncode  walkTask = iota // MarshalJSON
	taskOutline                 // Validate
	taskProbe                   // Has
	taskClear                   // Clear
	taskCopy                    // CloneItem and AsInput
)

// An objectScope is the state of the object that is being walked.
type objectScope struct {
	firstExtra int // where its members begin in extras

	// careful holds the lengths of the keys that need carefulMember: those that
	// may be in Extra, or all of them after an error and for a task that writes nothing.
	careful lengthSet
}

// An extraMember is an entry of Extra.
type extraMember struct {
	name   string
	raw    json.RawMessage
	beaten bool // a field is written in its place
}

// optional is what stands for an optional field that is unset: nothing.
const optional = ""

// maxPooledJSON is the largest buffer that a pooled walker or decoder keeps.
const maxPooledJSON = 1 << 20

var walkers = sync.Pool{New: func() any { return new(walker) }}

func takeWalker(task walkTask) *walker {
	w, _ := walkers.Get().(*walker)
	w.task = task
	w.buf = w.buf[:0]
	return w
}

func (w *walker) release() {
	if w.err == nil && cap(w.buf) <= maxPooledJSON && cap(w.extras) <= maxHeld {
		walkers.Put(w)
	}
}

// writes reports whether the task needs all of the JSON, as text or as an outline.
func (w *walker) writes() bool { return w.task <= taskOutline }

// begin starts an object, and returns what end needs.
func (w *walker) begin(extra *Extra) objectScope {
	outer := w.objectScope
	w.objectScope = objectScope{firstExtra: len(w.extras)}
	w.depth++
	if w.depth > maxDepth {
		w.fail(errTooDeep)
	}
	if !w.writes() || w.err != nil {
		w.careful = allLengths
	}
	switch w.task {
	case taskEncode, taskOutline:
		w.open('{')
		if len(*extra) > 0 {
			w.listExtra(*extra)
		}
	case taskProbe:
		w.probeExtra(*extra)
	case taskClear:
		*extra = without(*extra, w.target)
	case taskCopy:
		*extra = copyExtra(*extra)
	}
	return outer
}

// listExtra adds the members of extra to w.extras, sorted by name.
func (w *walker) listExtra(extra Extra) {
	for name, raw := range extra {
		w.extras = append(w.extras, extraMember{name: name, raw: raw})
		if plainPrefix(name) == len(name) {
			w.careful.add(len(name) + len(`"":`))
		} else {
			w.careful = allLengths // escapes make its key longer
		}
	}
	slices.SortFunc(w.extras[w.firstExtra:], func(a, b extraMember) int { return strings.Compare(a.name, b.name) })
}

// inExtra returns the member called name in the Extra of the current object, or nil.
func (w *walker) inExtra(name string) *extraMember {
	for i := w.firstExtra; i < len(w.extras); i++ {
		if w.extras[i].name == name {
			return &w.extras[i]
		}
	}
	return nil
}

// end writes the rest of Extra and closes the object.
func (w *walker) end(outer objectScope) {
	if len(w.extras) > w.firstExtra {
		w.endExtra()
	}
	w.close('}')
	w.depth--
	w.objectScope = outer
	if w.err != nil {
		w.careful = allLengths
	}
}

func (w *walker) endExtra() {
	members := w.extras[w.firstExtra:]
	for _, m := range members {
		if w.writes() && !m.beaten && w.err == nil {
			w.name(m.name)
			w.raw(m.raw)
		}
	}
	clear(members)
	w.extras = w.extras[:w.firstExtra]
}

// member reports whether the caller must walk a field. The key is its name as
// JSON, with the colon. Unset is the JSON for a required field that is not set.
func (w *walker) member(key string, set bool, m *mark, unset string) bool {
	switch {
	case w.careful.has(len(key)):
		return w.carefulMember(key, set, m, unset)
	case set:
		w.key(key)
	case *m != plain || unset != optional:
		w.constant(key, standIn(*m, unset))
	}
	return set
}

// text is member and walkString in one call, as most members are strings.
func (w *walker) text(key string, p *string, m *mark, unset string) {
	switch {
	case w.careful.has(len(key)):
		if w.carefulMember(key, *p != "", m, unset) {
			walkString(w, p)
		}
	case *p != "" && w.task == taskEncode:
		w.buf = append(w.buf, key...)
		w.quote(*p, ',')
	case *p != "":
		w.key(key)
		w.string(*p)
	case *m != plain || unset != optional:
		w.constant(key, standIn(*m, unset))
	}
}

// tag walks a tag that has no field. The tag is given as JSON.
func (w *walker) tag(key string, m *mark, tag string) {
	if *m == plain && !w.careful.has(len(key)) {
		w.constant(key, tag)
	} else if w.member(key, *m == plain, m, tag) {
		w.literal(tag)
	}
}

// standIn returns the JSON for a field that is not set: what was received, or else unset.
func standIn(m mark, unset string) string {
	switch m {
	case absent:
		return optional
	case null:
		return "null"
	case blank:
		return `""`
	case minusZero:
		return "-0"
	}
	return unset
}

// carefulMember is member for every task, and for a name that Extra may have too.
func (w *walker) carefulMember(key string, set bool, m *mark, unset string) bool {
	name := nameOfKey(key)
	switch {
	case w.err != nil:
		return false // which also ends a value that contains itself
	case w.task == taskClear:
		return w.clearMember(name, m, unset)
	case w.task == taskCopy:
		return w.copyMember(name, set, m, unset)
	case w.task == taskProbe && (w.depth > 1 || name != w.target):
		return false
	case w.yieldsToExtra(name, set, *m):
		return false
	}

	unset = standIn(*m, unset)
	if w.task == taskProbe {
		w.found = set || unset != optional && unset != "null"
		return set // it may yet prove to be null
	}
	if set {
		w.key(key)
	} else {
		w.constant(key, unset)
	}
	return set
}

// yieldsToExtra reports whether Extra has a member that is written in place of
// a field. A field that is set beats it.
func (w *walker) yieldsToExtra(name string, set bool, m mark) bool {
	rival := w.inExtra(name)
	if rival == nil {
		return false
	}
	// An exact spelling belongs to its field, and goes when the field is emptied.
	isSpelling := m == rounded && isRounded(rival.raw)
	if set && isSpelling && w.writes() {
		w.spelling = rival.raw
	}
	rival.beaten = set || isSpelling
	return !rival.beaten
}

// nameOfKey returns the name that a key spells.
func nameOfKey(key string) string { return unquoteLiteral(key[:len(key)-len(":")]) }

// unquoteLiteral returns the text of a JSON string that the generator wrote.
func unquoteLiteral(quoted string) string {
	if strings.IndexByte(quoted, '\\') >= 0 {
		return valueOf([]byte(quoted), decodeString[string])
	}
	return quoted[1 : len(quoted)-1]
}
