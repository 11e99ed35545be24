package session_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestRewindTakesBackWholeTurns(t *testing.T) {
	sv := &server{script: []string{says("ok"), calls("c", "f", "{}"), says("done"), calls("d", "mine", "{}")}}
	s := sv.start(t, gen.Request{Input: gen.Text("first"), Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}}, returning("x"))
	say(t, s, "a", "b", "unfinished")
	before, usage := transcriptOf(s), s.Usage()
	contains(t, "error", s.Rewind(t.Context(), 4), "only 3 of 4")
	contains(t, "error", s.Rewind(t.Context(), -1), "not a number")
	must(0, s.Rewind(t.Context(), 0))
	equal(t, "transcript", transcriptOf(s), before)

	must(0, s.Rewind(t.Context(), 2))
	equal(t, "usage and pending calls", []any{s.Usage(), len(s.Pending())}, []any{usage, 0})
	say(t, s, "c")
	equal(t, "context", outline(sv.last().context), "first | a | ok | c")
	must(0, s.Rewind(t.Context(), 2))
	must(s.Continue(t.Context()))
	must(0, s.Rewind(t.Context(), 1))
	equal(t, "what is left", transcriptOf(s), "first")
}

func TestRewindStopsAtACompaction(t *testing.T) {
	s := (&server{}).start(t, gen.Request{}, session.WithCompaction(1))
	say(t, s, "a", "b")
	contains(t, "error", s.Rewind(t.Context(), 2), "only 1 of 2 turns are after the last compaction")
	must(0, s.Rewind(t.Context(), 1))
	equal(t, "transcript", transcriptOf(s), "kept | compaction")
}

func TestWhatFollowsARewindIsTriedAsItIs(t *testing.T) {
	sv := &server{script: []string{list(extension, answer), says("two"), list(encrypted, answer)}}
	sv.refuse("bad", has("acme:trace"))
	s := sv.start(t, stateless())
	say(t, s, "a", "b")
	must(0, s.Rewind(t.Context(), 2))
	say(t, s, "c", "d")
	equal(t, "input", outline(sv.last().input), "c | reasoning | hi | d")
}

func TestAppendAddsItemsWithoutARequest(t *testing.T) {
	output := func(id string) gen.Item { return &gen.FunctionCallOutput{CallID: id, Output: gen.Text("mine")} }
	sv := &server{script: []string{list(calls("a", "mine", "{}"), calls("b", "mine", "{}"))}}
	s := sv.start(t, gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}})
	say(t, s, "go")
	contains(t, "error", s.Append(t.Context(), output("z")), "no such call")
	contains(t, "error", s.Append(t.Context(), nil), "is nil")
	must(0, s.Append(t.Context(), output("b")))
	equal(t, "pending", len(s.Pending()), 1)
	must(0, s.Append(t.Context(), gen.UserMessage("note")))
	equal(t, "requests", len(sv.requests), 1)
	say(t, s, "next")
	contains(t, "input", outline(sv.last().input), "taken effect | b=mine | note | next")
	equal(t, "chained requests", sv.chained(), "-+")
}

func TestCompactCarriesTheSettingsThatItsEndpointTakes(t *testing.T) {
	sv := &server{}
	s := sv.start(t, parse[gen.Request](`{"model":"m","service_tier":"flex","prompt_cache_key":"k","temperature":1,"acme":1}`))
	say(t, s, "a")
	must(0, s.Compact(t.Context()))
	delete(sv.last().body, "input")
	equalJSON(t, "request", sv.last().body, `{"model":"m","service_tier":"flex","prompt_cache_key":"k"}`)
}

func TestCompactionComesWhenTheInputPassesTheLimit(t *testing.T) {
	sv := &server{script: []string{calls("a", "f", "{}"), calls("b", "f", "{}"), calls("c", "f", "{}")}}
	sv.amend = func(r object) { r["usage"] = object{"input_tokens": 100 * len(sv.last().context)} }
	s := sv.start(t, gen.Request{}, returning("x"), session.WithCompaction(450))
	reply := say(t, s, "go")
	equal(t, "what was compacted", outline(sv.requests[3].input), "go | a? | a=x | b? | b=x")
	equal(t, "context", outline(sv.last().context), "kept | compaction | c? | c=x")
	equal(t, "told", []any{reply.Adapted, reply.Usage.InputTokens}, []any{[]string{"compacted the conversation"}, 1307})
}

func TestAnOverflowIsCompactedAwayInParts(t *testing.T) {
	sv := &server{}
	s := sv.start(t, gen.Request{}, session.WithCompaction(1_000_000))
	say(t, s, "a", "b", "c", "d")
	sv.intercept = func(_ *http.Request, r seen) *http.Response {
		if len(r.context) > 6 {
			return errorReply(400, "context_length_exceeded", "no")
		}
		return nil
	}
	say(t, s, "e")
	equal(t, "context", outline(sv.last().context), "kept | compaction | e")
}

func TestAFailedCompactionLeavesTheConversationAsItWas(t *testing.T) {
	sv := &server{intercept: func(r *http.Request, _ seen) *http.Response {
		if strings.HasSuffix(r.URL.Path, "/compact") {
			return errorReply(500, "", "down")
		}
		return nil
	}}
	s := sv.start(t, gen.Request{}, session.WithCompaction(1))
	contains(t, "told", say(t, s, "a", "b").Adapted, "could not compact")
	equal(t, "transcript", transcriptOf(s), "a | ok | b | ok")
}

func TestTheModelWritesASummaryWhereTheServerCannotCompact(t *testing.T) {
	for _, limit := range []int{300, 1_000_000} { // below the context's size, and above it
		sv := forgetful(500)
		template := gen.Request{Input: gen.Items{gen.DeveloperMessage("Be brief.")}, MaxOutputTokens: new(99)}
		s := sv.start(t, template, returning(""), session.WithCompaction(limit))
		for range 30 {
			say(t, s, words(40))
		}
		contains(t, "transcript", transcriptOf(s), "Be brief. | A summary of the conversation so far:\n\nok | word")
		summary := sv.requests[slices.IndexFunc(sv.requests, has("Write a summary"))].body
		equal(t, "its tools and limit", []any{summary["tools"], summary["max_output_tokens"]}, []any{nil, nil})
	}
}

func TestACompactionKeepsADeferredCall(t *testing.T) {
	deferred := map[string]bool{"c": true}
	sv := &server{script: []string{says("ok"), calls("c", "f", "{}")}}
	s := sv.start(t, gen.Request{}, returning("ran"), deferring(deferred))
	say(t, s, "a", "b")
	must(0, s.Compact(t.Context()))
	clear(deferred)
	must(s.Continue(t.Context()))
	equal(t, "context", outline(sv.last().context), "kept | compaction | b | c? | c=ran")
}

func TestACompactionKeepsAProgramWithItsCallsAndItsOutput(t *testing.T) {
	sv := &server{script: []string{
		calls("a", "f", "{}"),
		list(`{"type":"program","id":"pg_1","call_id":"p","code":"f(); f()","fingerprint":"x"}`, calls("b", "f", "{}")),
		calls("c", "f", "{}"),
		list(`{"type":"program_output","id":"po_1","status":"completed","call_id":"p","result":"x"}`, calls("d", "f", "{}")),
		calls("e", "f", "{}"),
	}}
	say(t, sv.start(t, gen.Request{}, returning("x"), session.WithCompaction(1)), "go")
	for _, r := range sv.requests {
		if read := outline(r.context); strings.Contains(read, "c?") || strings.Contains(read, "program_output") {
			contains(t, "context", read, "program | b? | b=x | c? | c=x")
		}
	}
	equal(t, "the last context", outline(sv.last().context), "kept | compaction | e? | e=x")
}

func TestHistoryFromElsewhereIsCompactedToo(t *testing.T) {
	history := gen.Items{gen.UserMessage(words(500)), gen.AssistantMessage("noted")}
	sv := &server{}
	s := sv.start(t, gen.Request{}, session.WithCompaction(100))
	must(0, s.Append(t.Context(), history...))
	must(0, s.Append(t.Context(), gen.DeveloperMessage("unread")))
	say(t, s, "go")
	equal(t, "context", outline(sv.last().context), "kept | compaction | unread | go")
}
