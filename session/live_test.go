package session_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/session"
)

// These tests run against the server that the environment names. Their prompts suit
// internal/tinymodel as well as a real model that reasons.

// liveChat is a conversation with that server.
type liveChat struct {
	*testing.T
	*session.Session
	client   *gen.Client
	template gen.Request
	streamed bool
}

func liveSetting(t *testing.T, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Skip(name, "is not set")
	}
	return value
}

// liveContext returns the size of the model's context, if that is small enough to be filled.
func liveContext(t *testing.T) int {
	t.Helper()
	tokens, err := strconv.Atoi(liveSetting(t, "RESPGEN_LIVE_CONTEXT"))
	if err != nil {
		t.Fatal(err)
	}
	return tokens
}

func newLiveChat(t *testing.T, store *bool, opts ...session.Option) *liveChat {
	t.Helper()
	c := &liveChat{T: t, template: gen.Request{Model: os.Getenv("RESPGEN_LIVE_MODEL"), Instructions: "Be brief.", Store: store}}
	httpClient := &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment}}
	t.Cleanup(httpClient.CloseIdleConnections)
	var err error
	c.client, err = gen.NewClient(gen.WithHTTPClient(httpClient),
		gen.WithBaseURL(liveSetting(t, "RESPGEN_LIVE_URL")), gen.WithAPIKey(os.Getenv("RESPGEN_LIVE_KEY")))
	c.check(err)
	c.Session, err = session.New(c.client, c.template, opts...)
	c.check(err)
	return c
}

// live runs a test plain and streamed, stored and stateless.
func live(t *testing.T, test func(*liveChat), opts ...session.Option) {
	t.Helper()
	liveSetting(t, "RESPGEN_LIVE_URL")
	for name, store := range map[string]*bool{"stored": nil, "stateless": new(false)} {
		for way, streamed := range map[string]bool{"plain": false, "streamed": true} {
			t.Run(name+"/"+way, func(t *testing.T) {
				c := newLiveChat(t, store, opts...)
				c.streamed = streamed
				test(c)
			})
		}
	}
}

func (c *liveChat) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *liveChat) send(text string, edits ...session.Edit) (*session.Reply, error) {
	if c.streamed {
		return c.SendStream(c.Context(), gen.Text(text), edits...).Reply()
	}
	return c.Send(c.Context(), gen.Text(text), edits...)
}

// say takes a turn whose answer must have a word in it.
func (c *liveChat) say(text, word string) *session.Reply {
	c.Helper()
	reply, err := c.send(text)
	c.check(err)
	if !strings.Contains(strings.ToLower(reply.Text), word) {
		c.Fatalf("the answer %q does not have %q in it", reply.Text, word)
	}
	return reply
}

func TestLiveText(t *testing.T) {
	live(t, func(c *liveChat) {
		if usage := c.say("Say hello.", "hello").Usage; usage.InputTokens == 0 || usage.OutputTokens == 0 {
			c.Errorf("the usage is %v", usage)
		}
	})
}

func TestLiveDeltasAddUpToTheReply(t *testing.T) {
	live(t, func(c *liveChat) {
		c.say("Say hello.", "hello")
		var deltas strings.Builder
		stream := c.SendStream(c.Context(), gen.Text("Say hello again."))
		for event, err := range stream.Events() {
			c.check(err)
			if delta, ok := event.(*gen.OutputTextDeltaEvent); ok {
				deltas.WriteString(delta.Delta)
			}
		}
		reply, err := stream.Reply()
		c.check(err)
		if reply.Text == "" || deltas.String() != reply.Text {
			c.Errorf("the deltas are %q, and the reply is %q", deltas.String(), reply.Text)
		}
	})
}

func TestLiveHistoryArrives(t *testing.T) {
	live(t, func(c *liveChat) {
		// The first input is far longer than the others, so a server that has only
		// the latest one reads fewer tokens than before.
		var read []int
		for _, input := range []string{strings.Repeat("The boat is blue. ", 20), "And?", "So?"} {
			read = append(read, c.say(input, "").Response.Usage.InputTokens)
		}
		if read[1] <= read[0] || read[2] <= read[1] || read[2] >= 2*read[0] {
			c.Errorf("input tokens by turn are %v: the history is missing or doubled", read)
		}
	})
}

func TestLiveReasoning(t *testing.T) {
	live(t, func(c *liveChat) {
		reply := c.say("Work out 17 times 23, but then only say hello. /think", "hello")
		if !slices.ContainsFunc(reply.Items, func(item gen.Item) bool { return item.GetType() == "reasoning" }) {
			c.Error("there is no reasoning")
		}
		if !strings.HasPrefix(strings.ToLower(reply.Text), "hello") {
			c.Errorf("the text %q does not start with the answer", reply.Text)
		}
		if c.say("Once more.", "").ReasoningDropped {
			c.Error("the reasoning was dropped")
		}
	})
}

// liveWeather has the model call a tool whose arguments are an A, and go on afterwards.
func liveWeather[A any](t *testing.T, location func(A) string) {
	var asked []string
	weather := session.Func("get_weather", "Current weather in a place.", func(_ context.Context, args A) (string, error) {
		asked = append(asked, location(args))
		return "sunny", nil
	})
	live(t, func(c *liveChat) {
		asked = nil
		c.say("What is the weather in San Francisco?", "sunny")
		c.say("Thanks.", "")
		if !slices.Equal(asked, []string{"San Francisco"}) {
			c.Errorf("the tool was asked about %q", asked)
		}
	}, session.WithTools(weather))
}

func TestLiveToolLoop(t *testing.T) {
	type place struct {
		Location string `json:"location"`
	}
	liveWeather(t, func(p place) string { return p.Location })
}

func TestLiveToolWithEveryKindOfField(t *testing.T) {
	type region struct {
		Within *region `json:"within"`
	}
	type query struct {
		Location string         `json:"location" minLength:"1"`
		Hint     any            `json:"hint,omitzero"`
		Fields   []string       `json:"fields,omitzero" maxItems:"3"`
		Unit     *string        `json:"unit,omitzero" enum:"C,F"`
		When     time.Time      `json:"when,omitzero"`
		Options  map[string]any `json:"options,omitzero"`
		Region   *region        `json:"region,omitzero"`
	}
	liveWeather(t, func(q query) string { return q.Location })
}

// llama-server refuses a pattern that does not start with ^ and end with $.
func TestLiveToolWithAnUnanchoredPattern(t *testing.T) {
	type place struct {
		Location string   `json:"location" pattern:"[A-Z]"`
		Fields   []string `json:"fields,omitzero" pattern:"[a-z]"`
	}
	liveWeather(t, func(p place) string { return p.Location })
}

func TestLiveAResultThatIsTooMuch(t *testing.T) {
	liveContext(t)
	for name, result := range map[string]gen.ToolOutput{
		"long": gen.Text(strings.Repeat("sunny day ", 20_000)),
		"PDF":  gen.Contents{&gen.InputText{Text: "sunny"}, parse[gen.Contents]("[" + pdf + "]")[0]},
	} {
		weather := session.Func("get_weather", "", func(context.Context, map[string]string) (gen.ToolOutput, error) {
			return result, nil
		})
		t.Run(name, func(t *testing.T) {
			live(t, func(c *liveChat) {
				reply, err := c.send("What is the weather in San Francisco?")
				if errors.Is(err, session.ErrContextOverflow) && c.streamed && c.template.Store != nil {
					reply, err = c.SendStream(c.Context(), nil).Reply() // nothing had given Ollama away
				}
				c.check(err)
				if name == "long" && !strings.Contains(fmt.Sprint(reply.Adapted), "cut") {
					c.Errorf("the changes are %q, so the server cut the result silently", reply.Adapted)
				}
			}, session.WithTools(weather))
		})
	}
}

func TestLiveHostedItemsFromAnotherProvider(t *testing.T) {
	live(t, func(c *liveChat) {
		var hosted gen.Items
		c.check(hosted.UnmarshalJSON([]byte(`[
			{"type":"reasoning","summary":[],"encrypted_content":"sealed"},
			{"type":"web_search_call","action":{"type":"search","query":"6*7"}},
			{"type":"code_interpreter_call","container_id":"cntr_1","code":"print(6*7)","outputs":[{"type":"logs","logs":"42"}]},
			{"type":"acme:lookup","status":"completed"}]`)))
		answer := strings.Repeat("It is 42. ", 50)
		other := servertest.New(servertest.Reply{Items: hosted, Text: answer})
		defer other.Close()
		first, err := session.New(other.Client(), gen.Request{Model: "other"})
		c.check(err)
		_, err = first.Send(c.Context(), gen.Text("Six sevens?"))
		c.check(err)
		saved, err := first.Save()
		c.check(err)

		c.Session, err = session.Load(saved, c.client, c.template)
		c.check(err)
		if read := c.say("Say hello.", "hello").Response.Usage.InputTokens; read < len(answer)/3 {
			c.Errorf("the model read %d tokens, so the earlier answer is missing", read)
		}
		c.say("Say hello again.", "hello")
		if !slices.ContainsFunc(c.Transcript(), func(item gen.Item) bool { return item.GetType() == "web_search_call" }) {
			c.Error("the transcript has lost the search")
		}
	})
}

func TestLiveACutAnswerIsAnError(t *testing.T) {
	live(t, func(c *liveChat) {
		// OpenAI takes no limit under 16, but the scripted answer is shorter than that.
		limit := 16
		if c.template.Model == "tiny" {
			limit = 2
		}
		_, err := c.send("Count to 100.", func(request *gen.Request) { request.MaxOutputTokens = &limit })
		if !errors.Is(err, session.ErrIncomplete) {
			c.Errorf("got %v, want ErrIncomplete", err)
		}
	})
}

// liveFiller returns the text of a turn, of about the given number of the scripted model's tokens.
func liveFiller(turn, tokens int) string {
	return fmt.Sprintf("Note %d: %s", turn, strings.Repeat("blue boat ", tokens/10))
}

// Ollama drops old messages to fit its context and says nothing. llama-server refuses the request.
func TestLiveOverflowIsAnError(t *testing.T) {
	size := liveContext(t)
	for _, tokens := range []int{size / 20, size / 3} {
		live(t, func(c *liveChat) {
			read := 0
			for turn := range 200 {
				reply, err := c.send(liveFiller(turn, tokens))
				if errors.Is(err, session.ErrContextOverflow) && read+2*tokens > size*9/10 {
					return
				}
				c.check(err)
				now := reply.Response.Usage.InputTokens
				if now < read+tokens/10 {
					c.Fatalf("turn %d: the model read %d tokens after %d, and there was no error", turn, now, read)
				}
				read = now
			}
			c.Error("the context never filled")
		})
	}
}
