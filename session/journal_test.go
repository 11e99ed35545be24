package session_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// memory is a journal. Its append number failAt fails, unless that is 0.
type memory struct {
	records [][]byte
	appends int
	failAt  int
}

var errDisk = errors.New("the disk is full")

func (m *memory) Records(context.Context) ([][]byte, error) { return slices.Clone(m.records), nil }

func (m *memory) Append(ctx context.Context, n int, record []byte) error {
	m.appends++
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case m.appends == m.failAt:
		return errDisk
	case n != len(m.records):
		return session.ErrConflict
	}
	m.records = append(m.records, record)
	return nil
}

func (sv *server) open(t *testing.T, journal session.Journal, opts ...session.Option) *session.Session {
	t.Helper()
	return must(session.Open(t.Context(), journal, sv.client(t), gen.Request{}, opts...))
}

// A shop has a model that makes two payments in each of two steps, and a tool that counts them.
type shop struct {
	*server
	paid map[string]int
	// before is called before each payment.
	before func(id string)
}

func newShop() *shop {
	return &shop{paid: map[string]int{}, before: func(string) {}, server: &server{model: func(context []object) string {
		n := len(ofType(context, "function_call"))
		if n >= 4 {
			return says("done")
		}
		return list(calls(fmt.Sprint("p", n), "pay", "{}"), calls(fmt.Sprint("p", n+1), "pay", "{}"))
	}}}
}

func (s *shop) tools() session.Option {
	pay := session.Func("pay", "", func(ctx context.Context, _ struct{}) (string, error) {
		id := session.CallFrom(ctx).GetCallID()
		s.before(id)
		s.paid[id]++
		return "paid", nil
	})
	return session.Options(session.WithMaxParallel(1), session.WithTools(pay))
}

// finish takes the turn up again, wherever it stopped.
func finish(t *testing.T, s *session.Session) {
	t.Helper()
	if len(s.Transcript()) == 0 {
		say(t, s, "go")
	} else if _, err := s.Continue(t.Context()); err != nil && !errors.Is(err, session.ErrSettled) {
		t.Fatal(err)
	}
}

const allPaid = "go | p0? | p1? | p0=paid | p1=paid | p2? | p3? | p2=paid | p3=paid | done"

func TestACrashAfterAnyRecordNeverPaysTwice(t *testing.T) {
	journal, first, recordsAtPayment := &memory{}, newShop(), map[string]int{}
	first.before = func(id string) { recordsAtPayment[id] = len(journal.records) }
	say(t, first.open(t, journal, first.tools()), "go")

	for n := range len(journal.records) + 1 {
		second, want := newShop(), allPaid
		for id, records := range recordsAtPayment {
			if records <= n {
				second.paid[id] = 1
			}
			if records == n { // it had started, and has no output
				want = strings.Replace(want, id+"=paid", id+"=unknown", 1)
			}
		}
		s := second.open(t, &memory{records: slices.Clone(journal.records[:n])}, second.tools())
		finish(t, s)
		equal(t, fmt.Sprint("payments after record ", n), second.paid, first.paid)
		unknown := regexp.MustCompile(`Error: [^|]* may or may not have taken effect`)
		equal(t, "transcript", unknown.ReplaceAllString(transcriptOf(s), "unknown"), want)
	}
}

func TestAFailedAppendEndsTheTurnAndLosesNothing(t *testing.T) {
	whole, reference := &memory{}, newShop()
	say(t, reference.open(t, whole, reference.tools()), "go")
	for failAt := 2; failAt <= whole.appends; failAt++ {
		journal, shop := &memory{failAt: failAt}, newShop()
		shop.before = func(id string) { equal(t, id+" runs after the failure", journal.appends < failAt, true) }
		s := shop.open(t, journal, shop.tools())
		if _, err := s.Send(t.Context(), gen.Text("go")); !errors.Is(err, errDisk) {
			t.Fatalf("with append %d failing: got %v", failAt, err)
		}
		shop.before = func(string) {}
		finish(t, s)
		equal(t, "payments", shop.paid, reference.paid)
		equal(t, "transcript", transcriptOf(shop.open(t, journal)), allPaid)
	}
}

func TestTheCallerMayAnswerACallThatHadStarted(t *testing.T) {
	journal, first := &memory{}, newShop()
	crashed := &memory{}
	first.before = func(id string) {
		if id == "p0" {
			crashed.records = slices.Clone(journal.records)
		}
	}
	say(t, first.open(t, journal, first.tools()), "go")
	second := newShop()
	s := second.open(t, crashed, second.tools())
	must(s.Send(t.Context(), gen.Items{&gen.FunctionCallOutput{CallID: "p0", Output: gen.Text("paid")}}))
	equal(t, "transcript", transcriptOf(s), allPaid)
	equal(t, "payments", second.paid, map[string]int{"p1": 1, "p2": 1, "p3": 1})
}

func TestTheLaterOfTwoSessionsDoesNothing(t *testing.T) {
	journal, shop, deferred := &memory{}, newShop(), map[string]bool{"p0": true}
	say(t, shop.open(t, journal, shop.tools(), deferring(deferred)), "go")
	first, later := shop.open(t, journal, shop.tools()), shop.open(t, journal, shop.tools())
	must(first.Continue(t.Context()))
	requests := len(shop.requests)
	_, continuing := later.Continue(t.Context())
	_, sending := later.Send(t.Context(), gen.Text("more"))
	for _, err := range []error{continuing, sending, later.Append(t.Context(), gen.UserMessage("a")), later.Reset(t.Context())} {
		equal(t, fmt.Sprint(err, " is a conflict"), errors.Is(err, session.ErrConflict), true)
	}
	equal(t, "requests and payments", []int{len(shop.requests), shop.paid["p0"]}, []int{requests, 1})
}

func TestAResultIsJournalledThoughItsTurnIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	journal, shop := &memory{}, newShop()
	shop.before = func(string) { cancel() }
	_, err := shop.open(t, journal, shop.tools()).Send(ctx, gen.Text("go"))
	failed(t, err, context.Canceled, true)
	contains(t, "transcript", transcriptOf(shop.open(t, journal)), "p0=paid")
}

// hanging is a journal whose appends wait for their context to end, while hangs is set.
type hanging struct {
	memory
	hangs bool
}

func (h *hanging) Append(ctx context.Context, n int, record []byte) error {
	if h.hangs {
		<-ctx.Done()
	}
	return h.memory.Append(ctx, n, record)
}

func TestAJournalThatHangsNeitherHoldsACancelledTurnNorLosesItsResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		journal, shop := &hanging{}, newShop()
		shop.before = func(id string) { journal.hangs = id == "p0" }
		s := shop.open(t, journal, shop.tools())
		_, err := s.Send(ctx, gen.Text("go"))
		failed(t, err, context.Canceled, true)

		another := &memory{}
		must(0, s.MoveTo(t.Context(), another))
		reopened := shop.open(t, another, shop.tools())
		must(reopened.Continue(t.Context()))
		equal(t, "transcript", transcriptOf(reopened), allPaid)
	})
}

func TestAskingAgainAboutADeferredCallWritesOneRecord(t *testing.T) {
	journal, shop := &memory{}, newShop()
	s := shop.open(t, journal, shop.tools(), deferring(map[string]bool{"p0": true}))
	say(t, s, "go")
	before := len(journal.records)
	must(s.Continue(t.Context()))
	equal(t, "records", len(journal.records), before+1)
}

func TestRecordsDoNotGrowAndHoldNoCredentials(t *testing.T) {
	journal, sv := &memory{}, &server{}
	s := sv.open(t, journal)
	must(s.Send(t.Context(), parse[gen.Items](`[{"type":"additional_tools","tools":[{"type":"mcp","authorization":"SECRET"}]}]`)))
	sizeOfTurn := func() int {
		before := len(journal.records)
		say(t, s, "a\nb")
		return len(bytes.Join(journal.records[before:], nil))
	}
	sizeOfTurn()
	early := sizeOfTurn()
	for range 100 {
		sizeOfTurn()
	}
	if late := sizeOfTurn(); late > early+10 {
		t.Errorf("a turn wrote %d bytes at first, and then %d", early, late)
	}
	all := string(bytes.Join(journal.records, nil))
	equal(t, "a secret or a line break", strings.Contains(all, "SECRET") || strings.Contains(all, "\n"), false)
}

func TestASavedConversationMovesIntoAJournal(t *testing.T) {
	journal, sv := &memory{}, &server{}
	s := must(session.Load(version1(), sv.client(t), gen.Request{}))
	must(0, s.MoveTo(t.Context(), journal))
	equalJSON(t, "the journal", parse[any](string(must(sv.open(t, journal).Save()))), string(version1()))
	say(t, s, "more")
	fork := s.Fork()
	say(t, fork, "aside")
	equal(t, "transcript", transcriptOf(sv.open(t, journal)), transcriptOf(s))
	equal(t, "a journal in use", errors.Is(fork.MoveTo(t.Context(), journal), session.ErrConflict), true)
}

// liveALife makes every kind of record, and calls check after each change.
func liveALife(t *testing.T, journal *memory, check func(*session.Session)) {
	t.Helper()
	sv := &server{habit: refuses, script: []string{
		says("gone"), list(extension, answer), says("two"), says("taken back"),
		list(calls("a", "f", "{}"), calls("b", "nope", "{}"), calls("c", "f", "{}")),
	}}
	s := sv.open(t, journal, returning("ran"), deferring(map[string]bool{"c": true}))
	for _, change := range []func(){
		func() { say(t, s, "before the reset") },
		func() { must(0, s.Reset(t.Context())) },
		func() { say(t, s, "one") },
		func() { sv.refuse("bad", has("acme:trace")); say(t, s, "two") },
		func() { must(0, s.Compact(t.Context())) },
		func() { must(0, s.Append(t.Context(), gen.DeveloperMessage("note"))) },
		func() { say(t, s, "three") },
		func() { must(0, s.Rewind(t.Context(), 1)) },
		func() { _, _, _ = session.Ask[int](t.Context(), s, gen.Text("four")) },
	} {
		change()
		check(s)
	}
}

func TestAJournalAlwaysOpensAsTheSessionThatWroteIt(t *testing.T) {
	journal := &memory{}
	liveALife(t, journal, func(s *session.Session) {
		equal(t, "saved", string(must((&server{}).open(t, journal).Save())), string(must(s.Save())))
	})
}

// The file is what users have on disk, and liveALife wrote it. Never change it.
func journal1() [][]byte {
	return bytes.Split(bytes.TrimSpace(must(os.ReadFile("testdata/journal1.jsonl"))), []byte("\n"))
}

func TestJournalVersion1OpensWhole(t *testing.T) {
	sv := &server{script: []string{says(`{"value":4}`)}}
	s := sv.open(t, &memory{records: journal1()}, returning("resumed"))
	equal(t, "usage", s.Usage().TotalTokens, 70)
	must(s.Continue(t.Context()))
	equal(t, "input", outline(sv.last().input),
		`kept | compaction | note | four | a? | b? | c? | a=ran | b=Error: there is no tool called "nope" | c=resumed`)
	equal(t, "what was learnt", sv.forms(), "E")
	contains(t, "the schema", sv.last().body["text"], "json_schema")
}

func TestOpenNamesTheRecordThatIsWrong(t *testing.T) {
	const stray = `{"version":1,"n":1,"transcript":[{"kind":"calls","items":[]},{"kind":"outputs","answers":[5],"items":[{}]}]}`
	for record, want := range map[string]string{
		`{"version":1,"n":1`:            "record 1: this is not",
		`{"version":9}`:                 "record 1: the conversation has version 9",
		`{"version":1,"n":2}`:           "record 1: it was written as record 2",
		`{"version":1,"n":1,"keep":3}`:  "record 1: it keeps 3 blocks of 0",
		`{"version":1,"n":1,"keep":-1}`: "record 1: it keeps -1",
		stray:                           "answers no call",
	} {
		_, err := session.Open(t.Context(), &memory{records: [][]byte{journal1()[0], []byte(record)}}, &instant{}, gen.Request{})
		contains(t, "error", err, want)
	}
}

// Whatever opens must take a turn, and open again.
func FuzzOpen(f *testing.F) {
	f.Add(bytes.Join(journal1(), []byte("\n")))
	client := &instant{dictating([]string{"ok"})}
	f.Fuzz(func(t *testing.T, data []byte) {
		journal := &memory{records: bytes.Split(data, []byte("\n"))}
		s, err := session.Open(t.Context(), journal, client, gen.Request{}, returning("x"))
		if err != nil {
			return
		}
		_, _ = s.Continue(t.Context()) // there may be nothing to continue, or a schema that the answer fails
		say(t, s, "a")
		equal(t, "transcript", transcriptOf(must(session.Open(t.Context(), journal, client, gen.Request{}))), transcriptOf(s))
	})
}
