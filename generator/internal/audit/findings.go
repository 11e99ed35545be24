package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/respgen/respgen/generator/diag"
)

// AcceptedKey is the key, at the root of a document, of a list of gaps that are to stay as
// they are. Each entry is a [Gap.Name] or a [Gap.Family].
const AcceptedKey = "x-respgen-untyped"

// Accepted holds the entries of that list.
type Accepted map[string]bool

// Has reports whether g is to stay as it is.
func (a Accepted) Has(g Gap) bool { return len(a) > 0 && (a[g.Name()] || a[g.Family()]) }

// MaxGaps is the most gaps that are kept apart. Real traffic has a few hundred; more
// come only from names that are data.
const MaxGaps = 10_000

// ErrTooManyGaps is the fault of the first body with a gap beyond [MaxGaps].
var ErrTooManyGaps = fmt.Errorf("more than the limit of %d names have no type, and the rest are left out; "+
	"look for an object whose keys are data, and make it a map in an overlay", MaxGaps)

// Finding is a gap, with how often traffic fell in it and where first.
type Finding struct {
	Gap
	Count int
	First diag.Pos
	Path  string
}

// Findings counts sightings by their gap. The zero value is ready for use.
type Findings struct {
	byGap map[Gap]*Finding
	full  bool
}

// Add counts a sighting in the body at pos. It returns false if there is no room for its
// gap, with an error the first time.
func (f *Findings) Add(s Sighting, pos diag.Pos) (bool, error) {
	found := f.byGap[s.Gap]
	switch {
	case found != nil:
		found.Count++
	case f.full:
		return false, nil
	case len(f.byGap) == MaxGaps:
		f.full = true
		return false, ErrTooManyGaps
	default:
		if f.byGap == nil {
			f.byGap = map[Gap]*Finding{}
		}
		f.byGap[s.Gap] = &Finding{Gap: s.Gap, Count: 1, First: pos, Path: s.Path()}
	}
	return true, nil
}

var kindOrder = []Kind{UnknownTag, UnknownMember, UnknownValue, Misfit}

// Sorted returns the findings by kind and name.
func (f *Findings) Sorted() []*Finding {
	return slices.SortedFunc(maps.Values(f.byGap), func(a, b *Finding) int {
		return cmp.Or(
			slices.Index(kindOrder, a.Kind)-slices.Index(kindOrder, b.Kind),
			cmp.Compare(a.In.Name, b.In.Name), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Text, b.Text),
		)
	})
}
