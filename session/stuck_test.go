package session_test

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// faultOf returns what the strictest of providers has against an input, or "".
func faultOf(input []object) string {
	items, ids := parse[gen.Items](text(input)), map[string]bool{}
	for i, item := range items {
		if message, ok := item.(*gen.Message); ok && strings.TrimSpace(message.Text()) == "" {
			return "an empty message"
		}
		if call, ok := item.(*gen.FunctionCall); ok {
			var arguments object
			if json.Unmarshal([]byte(call.Arguments), &arguments) != nil || arguments == nil {
				return "arguments that are no object"
			}
		}
		call, ok := item.(gen.ToolCall)
		if !ok {
			continue
		}
		isAnswered := false
		for _, later := range items[i:] {
			output, ok := later.(gen.ToolCallOutput)
			isAnswered = isAnswered || ok && output.Answers(call)
		}
		if !isAnswered || ids[call.GetCallID()] {
			return "a call with no output, or an id that recurs"
		}
		ids[call.GetCallID()] = true
	}
	return ""
}

// A model writes all that is known to end conversations, to a provider that has more dislikes of its own.
func TestNoHistoryEndsAConversation(t *testing.T) {
	outputs := []string{
		calls("k", "text", "{}"), list(calls("k", "text", "[]"), calls("k", "text", "null")), calls("", "text", `"x"`),
		calls("k", "no such", "{"), calls("k", "file", "{}"), calls("k", "long", "{}"),
		list(calls("k", "long", "{}"), calls("l", "long", "{}"), calls("m", "file", "{}")),
		list(encrypted, says(" ")), list(encrypted, search, extension, withPhase), encrypted, calls("k", "mine", "{}"),
	}
	template := gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "mine"}}}
	for _, name := range []string{"shell", "patch", "computer", "custom", "MCP approval"} {
		outputs = append(outputs, kinds[name].call, list(encrypted, kinds[name].call, calls("f", "text", "{}")))
		template.Tools = append(template.Tools, kinds[name].template().Tools...)
	}
	gives := func(name string, result gen.ToolOutput) session.Tool {
		return session.Func(name, "", func(context.Context, struct{}) (gen.ToolOutput, error) { return result, nil })
	}
	tools := session.WithTools(gives("text", gen.Text("")), gives("long", gen.Text(words(60_000))),
		gives("file", parse[gen.Contents]("["+pdf+"]")))
	dislikes := []string{`"store":true`, `"include"`, `"previous_response_id"`, `"input_file"`, `"acme:`, `"id":`}

	for seed := range uint64(80) {
		rng := rand.New(rand.NewPCG(seed, 3))
		sv := strict(slices.DeleteFunc(slices.Clone(dislikes), func(string) bool { return rng.IntN(3) > 0 }))
		template.Store = []*bool{nil, new(false)}[rng.IntN(2)]
		s := sv.start(t, template, tools)
		for turn := range 3 {
			sv.script = []string{outputs[rng.IntN(len(outputs))]}
			send := []sender{sendPlain, sendStreamed}[rng.IntN(2)]
			if _, err := send(t.Context(), s, gen.Text("go")); err != nil {
				t.Fatalf("seed %d, turn %d: %v, after the requests %s", seed, turn, err, sv.forms())
			}
			provider := session.WithProvider([]string{"a", "a", "a", "b"}[rng.IntN(4)])
			s = must(session.Load(must(s.Save()), sv.client(t), template, tools, provider))
		}
	}
}

// strict returns a server that refuses every fault and its dislikes, in words that name nothing.
func strict(dislikes []string) *server {
	return &server{intercept: func(_ *http.Request, r seen) *http.Response {
		isDisliked := slices.ContainsFunc(dislikes, func(dislike string) bool { return strings.Contains(r.raw, dislike) })
		switch {
		case isDisliked, r.previous() == "" && faultOf(r.input) != "":
			return errorReply(422, "", "No.")
		case len(text(r.context)) > 290_000:
			return errorReply(400, "context_length_exceeded", "")
		}
		return nil
	}}
}
