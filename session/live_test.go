package session_test

import (
	"context"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// live runs a test against the server that the environment names: plain and
// streamed, stored and stateless. The prompts suit internal/tinymodel as well as a
// real model that reasons.
func live(t *testing.T, test func(*testing.T, sender, *session.Session), opts ...session.Option) {
	t.Helper()
	url := os.Getenv("RESPGEN_LIVE_URL")
	if url == "" {
		t.Skip("RESPGEN_LIVE_URL is not set")
	}
	t.Cleanup(http.DefaultClient.CloseIdleConnections)
	client := must(gen.NewClient(gen.WithBaseURL(url), gen.WithAPIKey(os.Getenv("RESPGEN_LIVE_KEY"))))
	for name, store := range map[string]*bool{"stored": nil, "stateless": new(false)} {
		bothWays(t, name, func(t *testing.T, send sender) {
			template := gen.Request{Model: os.Getenv("RESPGEN_LIVE_MODEL"), Instructions: "Be brief.", Store: store}
			test(t, send, must(session.New(client, template, opts...)))
		})
	}
}

func TestLiveText(t *testing.T) {
	live(t, func(t *testing.T, send sender, s *session.Session) {
		reply := send.say(t, s, "Say hello.")
		contains(t, "text", strings.ToLower(reply.Text), "hello")
		if reply.Usage.InputTokens == 0 || reply.Usage.OutputTokens == 0 {
			t.Errorf("the usage is %v", reply.Usage)
		}
	})
}

func TestLiveDeltasAddUpToTheReply(t *testing.T) {
	live(t, func(t *testing.T, send sender, s *session.Session) {
		send.say(t, s, "Say hello.")
		var deltas strings.Builder
		stream := s.SendStream(t.Context(), gen.Text("Say hello again."))
		for event, err := range stream.Events() {
			if delta, ok := must(event, err).(*gen.OutputTextDeltaEvent); ok {
				deltas.WriteString(delta.Delta)
			}
		}
		equal(t, "deltas", deltas.String(), must(stream.Reply()).Text)
		contains(t, "deltas", strings.ToLower(deltas.String()), "hello")
	})
}

func TestLiveHistoryArrives(t *testing.T) {
	live(t, func(t *testing.T, send sender, s *session.Session) {
		// The first input is far longer than the others, so a server that has only
		// the latest one reads fewer tokens than before.
		var read []int
		for _, input := range []string{strings.Repeat("The boat is blue. ", 20), "And?", "So?"} {
			read = append(read, send.say(t, s, input).Response.Usage.InputTokens)
		}
		t.Log("input tokens by turn:", read)
		if read[1] <= read[0] || read[2] <= read[1] || read[2] >= 2*read[0] {
			t.Errorf("input tokens by turn are %v: the history is missing or doubled", read)
		}
	})
}

func TestLiveReasoning(t *testing.T) {
	live(t, func(t *testing.T, send sender, s *session.Session) {
		reply := send.say(t, s, "Work out 17 times 23, but then only say hello. /think")
		if !slices.ContainsFunc(reply.Items, func(item gen.Item) bool { return item.GetType() == "reasoning" }) {
			t.Errorf("there is no reasoning in %s", text(reply.Items))
		}
		equal(t, "the text starts with the answer", strings.HasPrefix(strings.ToLower(reply.Text), "hello"), true)
		equal(t, "reasoning dropped", send.say(t, s, "Once more.").ReasoningDropped, false)
	})
}

func TestLiveToolLoop(t *testing.T) {
	type place struct {
		Location string `json:"location"`
	}
	weather := session.Func("get_weather", "Current weather in a place.", func(_ context.Context, p place) (string, error) {
		return "sunny in " + p.Location, nil
	})
	live(t, func(t *testing.T, send sender, s *session.Session) {
		reply := send.say(t, s, "What is the weather in San Francisco?")
		contains(t, "text", strings.ToLower(reply.Text), "sunny")
		equal(t, "outputs", strings.Count(transcriptOf(s), "=sunny in San Francisco"), 1)
		send.say(t, s, "Thanks.")
	}, session.WithTools(weather))
}
