package fantasy

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"charm.land/fantasy"
	"charm.land/fantasy/providers/openai"

	"github.com/respgen/respgen/bench/internal/harness"
	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

const (
	toolCount   = 20
	model       = "gpt-5"
	question    = "Will it rain in Oslo this week?"
	description = "Looks up the forecast for a city, for up to sixteen days, from one of the stations."
)

var forecast = strings.Repeat("Rain until noon, 12 °C, wind from the west.\n", 8)

// query has each description twice, as the libraries read different tags.
type query struct {
	City    string   `json:"city" jsonschema:"the city's name in English" description:"the city's name in English"`
	Country string   `json:"country" jsonschema:"the country that it is in" description:"the country that it is in"`
	Days    int      `json:"days" jsonschema:"how many days to look ahead" description:"how many days to look ahead"`
	Fields  []string `json:"fields" jsonschema:"the measures to report" description:"the measures to report"`
}

func toolName(i int) string { return fmt.Sprint("forecast_", i) }

// A conversation starts afresh, asks the question, and returns the streamed text.
type conversation func(context.Context) (string, error)

// Each library's client and tools are made beforehand. Its tools count their runs.
var libraries = []struct {
	name string
	open func(tb testing.TB, transport *http.Client, runs *atomic.Int64) conversation
}{
	{"respgen", openRespgen},
	{"fantasy", openFantasy},
}

func respgenTools(runs *atomic.Int64) []session.Tool {
	var tools []session.Tool
	for i := range toolCount {
		tools = append(tools, session.Func(toolName(i), description, func(context.Context, query) (string, error) {
			runs.Add(1)
			return forecast, nil
		}))
	}
	return tools
}

func openRespgen(tb testing.TB, transport *http.Client, runs *atomic.Int64) conversation {
	client, err := gen.NewClient(gen.WithBaseURL(harness.BaseURL), gen.WithAPIKey("key"), gen.WithHTTPClient(transport))
	if err != nil {
		tb.Fatal(err)
	}
	tools := respgenTools(runs)
	return func(ctx context.Context) (string, error) {
		// Without storage each step sends the whole transcript, as fantasy's does.
		s, err := session.New(client, gen.Request{Model: model, Store: new(false)}, session.WithTools(tools...))
		if err != nil {
			return "", err
		}
		var text strings.Builder
		for event, err := range s.SendStream(ctx, gen.Text(question)).Events() {
			if err != nil {
				return "", err
			}
			if delta, ok := event.(*gen.OutputTextDeltaEvent); ok {
				text.WriteString(delta.Delta)
			}
		}
		return text.String(), nil
	}
}

func openFantasy(tb testing.TB, transport *http.Client, runs *atomic.Int64) conversation {
	provider, err := openai.New(
		openai.WithBaseURL(harness.BaseURL), openai.WithAPIKey("key"),
		openai.WithHTTPClient(transport), openai.WithUseResponsesAPI(),
	)
	if err != nil {
		tb.Fatal(err)
	}
	languageModel, err := provider.LanguageModel(tb.Context(), model)
	if err != nil {
		tb.Fatal(err)
	}
	run := func(context.Context, query, fantasy.ToolCall) (fantasy.ToolResponse, error) {
		runs.Add(1)
		return fantasy.NewTextResponse(forecast), nil
	}
	var tools []fantasy.AgentTool
	for i := range toolCount {
		tools = append(tools, fantasy.NewAgentTool(toolName(i), description, run))
	}
	return func(ctx context.Context) (string, error) {
		var text strings.Builder
		_, err := fantasy.NewAgent(languageModel, fantasy.WithTools(tools...)).Stream(ctx, fantasy.AgentStreamCall{
			Prompt: question,
			OnTextDelta: func(_, delta string) error {
				text.WriteString(delta)
				return nil
			},
		})
		return text.String(), err
	}
}

// echoedTools returns the list of tools as a server that echoes the request's would send it.
func echoedTools() string {
	const tool = `{"type":"function","description":%q,"name":%q,"parameters":{"type":"object","properties":{` +
		`"city":{"type":"string","description":"the city's name in English"},` +
		`"country":{"type":"string","description":"the country that it is in"},` +
		`"days":{"type":"integer","description":"how many days to look ahead"},` +
		`"fields":{"type":"array","items":{"type":"string"},"description":"the measures to report"}},` +
		`"required":["city","country","days","fields"],"additionalProperties":false},"strict":true}`
	var tools []string
	for i := range toolCount {
		tools = append(tools, fmt.Sprintf(tool, description, toolName(i)))
	}
	return "[" + strings.Join(tools, ",") + "]"
}

func compare(b *testing.B, name string, steps int, tools string) {
	for _, library := range libraries {
		b.Run(fmt.Sprintf("%s/%d/%s", name, steps, library.name), func(b *testing.B) {
			var runs atomic.Int64
			transport := &harness.Replay{MediaType: harness.Stream, Bodies: script(steps, tools)}
			converse := library.open(b, &http.Client{Transport: transport}, &runs)
			harness.Time(b, func() {
				text, err := converse(b.Context())
				if ran := runs.Swap(0); err != nil || text != answer || ran != int64(steps) {
					b.Fatalf("ran %d tools, and got %q, %v", ran, text, err)
				}
			})
		})
	}
}

// OpenAI echoes the tools three times in each stream. Other servers do not.
func BenchmarkToolLoop(b *testing.B) {
	for _, steps := range []int{1, 15} {
		compare(b, "plain", steps, "[]")
		compare(b, "echoed", steps, echoedTools())
	}
}

func BenchmarkStart(b *testing.B) {
	client, err := gen.NewClient(gen.WithBaseURL(harness.BaseURL))
	if err != nil {
		b.Fatal(err)
	}
	template, tools := gen.Request{Model: model}, session.WithTools(respgenTools(new(atomic.Int64))...)
	must := func(s *session.Session, err error) *session.Session {
		if err != nil {
			b.Fatal(err)
		}
		return s
	}
	saved, err := must(session.New(client, template, tools)).Save()
	if err != nil {
		b.Fatal(err)
	}
	b.Run("New", func(b *testing.B) { harness.Time(b, func() { must(session.New(client, template, tools)) }) })
	b.Run("Load", func(b *testing.B) { harness.Time(b, func() { must(session.Load(saved, client, template, tools)) }) })
}
