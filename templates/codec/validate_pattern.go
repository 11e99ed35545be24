package codec

import (
	"hash/maphash"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

// A matcher is a pattern that remembers short strings that it has matched. They are
// mostly the names of tools, which come again in every call and every request.
type matcher struct {
	compiled func() *regexp.Regexp
	pattern  string
	matched  *[matchesKept]atomic.Pointer[string]
}

const matchesKept = 256

var matchSeed = maphash.MakeSeed()

func newMatcher(pattern string) matcher {
	compile := func() *regexp.Regexp { return regexp.MustCompile(pattern) } // the generator has compiled it too
	return matcher{sync.OnceValue(compile), pattern, new([matchesKept]atomic.Pointer[string])}
}

func (m matcher) matches(text string) bool {
	if len(text) > maxShortString {
		return m.compiled().MatchString(text)
	}
	slot := &m.matched[maphash.String(matchSeed, text)%matchesKept]
	if known := slot.Load(); known != nil && *known == text {
		return true
	}
	if !m.compiled().MatchString(text) {
		return false
	}
	slot.Store(new(strings.Clone(text)))
	return true
}
