package session_test

import (
	"testing"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestLiveCompactionKeepsALongConversationGoing(t *testing.T) {
	size := liveContext(t)
	// With a limit above the context's size, it is the overflow that starts each compaction.
	for name, limit := range map[string]int{"at the limit": size / 2, "on overflow": 100 * size} {
		t.Run(name, func(t *testing.T) {
			c := newLiveChat(t, nil, session.WithCompaction(limit))
			compactions, read, items := 0, 0, 0
			for turn := range 200 {
				// Ollama's overflow shows only at the end of a stream, when it is too late to answer again.
				c.streamed = turn%2 == 0 && limit < size
				now := c.say(liveFiller(turn, size/20), "").Response.Usage.InputTokens
				if compacted := len(c.Transcript()) <= items; compacted {
					compactions++
				} else if now <= read {
					t.Fatalf("turn %d: the model read %d tokens after %d, so the server dropped history", turn, now, read)
				}
				read, items = now, len(c.Transcript())
			}
			t.Log(compactions, "compactions")
			if compactions == 0 || compactions > 50 {
				t.Errorf("200 turns took %d compactions", compactions)
			}
		})
	}
}

// RESPGEN_LIVE_SCHEMA_MODEL names a model for which the server enforces a schema.
func TestLiveAskStream(t *testing.T) {
	type task struct {
		Size  string     `json:"size" enum:"small,large"`
		Hours int        `json:"hours" minimum:"1" maximum:"9"`
		Parts []task     `json:"parts" maxItems:"2"`
		Note  any        `json:"note"`
		Due   *time.Time `json:"due"`
	}
	model := liveSetting(t, "RESPGEN_LIVE_SCHEMA_MODEL")
	c := newLiveChat(t, nil)
	stream := session.AskStream[task](t.Context(), c.Session, gen.Text("Plan tea."), func(r *gen.Request) { r.Model = model })
	var partials []task
	for partial, err := range stream.Partials() {
		c.check(err)
		partials = append(partials, partial)
	}
	answer, _, err := stream.Answer()
	c.check(err)
	if answer.Hours < 1 || len(partials) < 2 || partials[0].Hours != 0 || partials[len(partials)-1].Size != answer.Size {
		t.Errorf("the answer is %v, after %v", answer, partials)
	}
}
