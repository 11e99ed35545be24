package traffic

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/respgen/respgen/generator/diag"
)

const (
	// maxWaiting bounds the bytes of the values that wait for an event.
	maxWaiting = 1 << 20
	// maxNesting is how deep jsontext lets values nest.
	maxNesting = 10_000
)

// A sequence is the JSON values of one file, or of one body in a HAR file. An object
// with a tag that nothing else marks as ours is an event only if its sequence has others.
type sequence struct {
	*reader
	file string
	// line is the line of the HAR entry that holds the sequence, or 0.
	line int

	used        bool // something in it has been counted or reported
	hasEvents   bool
	waiting     []Body // tagged objects that came before any event
	waitingSize int
	strangers   int // values that are no traffic
}

func (s *sequence) pos(line int) diag.Pos {
	if s.line != 0 {
		line = s.line
	}
	return diag.Pos{File: s.file, Line: line}
}

// add takes the next value, which is valid JSON. It is streamed if it is the data of a
// server-sent event.
func (s *sequence) add(v Value, line int, streamed bool) {
	sorted := s.sorter.sort(v, streamed)
	body := Body{Type: sorted.as, JSON: sorted.json, Pos: s.pos(line)}
	switch {
	case sorted.role == roleRequest:
		s.deliver(body, &s.tally.Requests)
	case sorted.role == roleResponse:
		s.deliver(body, &s.tally.Responses)
	case sorted.role == roleEvent, sorted.role == roleTagged && s.hasEvents:
		for _, earlier := range append(s.waiting, body) {
			s.deliver(earlier, &s.tally.Events)
		}
		s.hasEvents, s.waiting = true, nil
	case sorted.role == roleTagged && s.waitingSize+len(v) <= maxWaiting:
		body.JSON = bytes.Clone(v)
		s.waiting, s.waitingSize = append(s.waiting, body), s.waitingSize+len(v)
	case sorted.role == roleError:
		s.used = true
		s.tally.Errors++
	case streamed || !s.addLogged(v, line, maxWrappers):
		s.strangers++
	}
}

// wrappingMembers are those in which a line of a log, or of a batch, has its bodies.
var wrappingMembers = []string{"request", "response", "body"}

// maxWrappers is how many such members may lie around a body, as in response.body.
const maxWrappers = 2

// addLogged takes the requests and responses that v has within depth wrapping members, and
// reports whether there are any.
func (s *sequence) addLogged(v Value, line, depth int) (found bool) {
	if depth == 0 || v.Kind() != Object {
		return false
	}
	members := v.Members()
	for _, name := range wrappingMembers {
		inner := members.Get(name)
		if role := s.sorter.sort(inner, false).role; role == roleRequest || role == roleResponse {
			s.add(inner, line, false)
			found = true
		} else {
			found = s.addLogged(inner, line, depth-1) || found
		}
	}
	return found
}

func (s *sequence) deliver(body Body, count *int) {
	s.used = true
	*count++
	if err := s.visit(body); err != nil {
		s.fault(body.Pos.Line, err)
	}
}

// end counts what was passed over. A sequence with no traffic at all counts once.
func (s *sequence) end() {
	if s.used {
		s.tally.Others += s.strangers + len(s.waiting)
	} else {
		s.tally.Others++
	}
}

var errTooLarge = fmt.Errorf("this value is over the limit of %d MiB; take it out of the recording", MaxSize>>20)

// fault reports what is wrong at a line, and whether to read on.
func (s *sequence) fault(line int, err error) (readOn bool) {
	s.used = true
	if s.faults++; s.faults > maxFaults {
		return false
	}
	message := err.Error()
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errTooLarge):
		message = errTooLarge.Error()
	case errors.Is(err, io.ErrUnexpectedEOF):
		message = "the JSON that starts here is cut off; record it again, or take it out"
	case isSyntax && strings.Count(string(syntax.JSONPointer), "/") >= maxNesting:
		message = fmt.Sprintf("values nest deeper than the limit of %d; take this one out of the recording", maxNesting)
	case isSyntax:
		message = fmt.Sprintf("this is not JSON (%v); mend it, or take it out", syntax.Err)
	}
	if s.faults == maxFaults {
		message += fmt.Sprintf(" (after %d faults, the rest of the file is not read)", maxFaults)
	}
	s.problems.Errorf(s.pos(line), "%s", message)
	return s.faults < maxFaults
}
