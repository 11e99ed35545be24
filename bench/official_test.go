package bench

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/servertest"
)

const answer = "Rain at noon."

// official returns the official SDK's client of our server.
func official(t *testing.T, replies ...servertest.Reply) (*responses.ResponseService, *servertest.Server) {
	s := servertest.New(replies...)
	t.Cleanup(s.Close)
	client := openai.NewClient(option.WithBaseURL(s.URL), option.WithAPIKey("key"), option.WithMaxRetries(0))
	return &client.Responses, s
}

func question() responses.ResponseNewParams {
	input := responses.ResponseNewParamsInputUnion{OfString: openai.String("Weather?")}
	return responses.ResponseNewParams{Model: "m", Input: input}
}

func TestOfficialSDKOverJSON(t *testing.T) {
	calls := []servertest.Call{{Name: "get_weather", Arguments: "{}"}}
	client, s := official(t, servertest.Reply{Calls: calls}, servertest.Reply{Text: answer})
	first, err := client.New(t.Context(), question())
	if err != nil {
		t.Fatal(err)
	}
	output := responses.ResponseInputItemParamOfFunctionCallOutput("rain")
	output.OfFunctionCallOutput.CallID = openai.String(first.Output[0].AsFunctionCall().CallID)
	next := responses.ResponseNewParams{Model: "m", PreviousResponseID: openai.String(first.ID)}
	next.Input.OfInputItemList = responses.ResponseInputParam{output}
	second, err := client.New(t.Context(), next)
	if err != nil || second.OutputText() != answer || len(s.Requests()[1].Input) != 3 {
		t.Fatalf("got %+v, %v", second, err)
	}

	next.PreviousResponseID = openai.String("resp_lost")
	_, err = client.New(t.Context(), next)
	e, ok := errors.AsType[*openai.Error](err)
	if !ok || e.StatusCode != http.StatusBadRequest || e.Code != "previous_response_not_found" {
		t.Errorf("got %v", err)
	}
}

func TestOfficialSDKOverAnEventStream(t *testing.T) {
	client, _ := official(t, servertest.Reply{Reasoning: "Clouds.", Text: answer})
	stream := client.NewStreaming(t.Context(), question())
	defer stream.Close()
	var deltas, final string
	for stream.Next() {
		switch event := stream.Current().AsAny().(type) {
		case responses.ResponseTextDeltaEvent:
			deltas += event.Delta
		case responses.ResponseCompletedEvent:
			final = event.Response.OutputText()
		}
	}
	if stream.Err() != nil || deltas != answer || final != answer {
		t.Errorf("got %q and %q, %v", deltas, final, stream.Err())
	}
}

func TestOfficialSDKOverAWebSocket(t *testing.T) {
	client, s := official(t, servertest.Reply{Text: answer}, servertest.Reply{Text: answer})
	conn, err := client.Connect(t.Context(), responses.ResponseConnectionOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	turn := responses.ResponsesClientEventResponseCreateParam{Model: "m", Store: openai.Bool(false)}
	turn.Input.OfString = openai.String("Weather?")
	for range 2 {
		if err := conn.Create(t.Context(), turn); err != nil {
			t.Fatal(err)
		}
		resp, err := conn.FinalResponse(t.Context())
		if err != nil || resp.OutputText() != answer {
			t.Fatalf("got %+v, %v", resp, err)
		}
		turn.PreviousResponseID = openai.String(resp.ID)
	}
	if second := s.Requests()[1]; !second.WebSocket || len(second.Input) != 3 {
		t.Errorf("the second turn was %+v", second)
	}
}

func TestOfficialSDKOnALane(t *testing.T) {
	client, _ := official(t, servertest.Reply{Text: answer})
	conn, err := client.Connect(t.Context(), responses.ResponseConnectionOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	lane, err := conn.Lane("a")
	if err != nil {
		t.Fatal(err)
	}
	turn := responses.ResponsesClientEventResponseCreateParam{Model: "m", StreamID: openai.String("a")}
	if err := conn.Create(t.Context(), turn); err != nil {
		t.Fatal(err)
	}
	if resp, err := lane.FinalResponse(t.Context()); err != nil || resp.OutputText() != answer {
		t.Errorf("got %+v, %v", resp, err)
	}
}

func TestOfficialSDKOnStoredResponses(t *testing.T) {
	client, _ := official(t, servertest.Reply{Text: answer}, servertest.Reply{Text: "Yes."})
	ctx, next := t.Context(), question()
	first, err := client.New(ctx, question())
	if err != nil {
		t.Fatal(err)
	}
	next.PreviousResponseID = openai.String(first.ID)
	second, err := client.New(ctx, next)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := client.Get(ctx, second.ID, responses.ResponseGetParams{}); err != nil || got.OutputText() != "Yes." {
		t.Errorf("got %+v, %v", got, err)
	}

	var texts []string
	items := client.InputItems.ListAutoPaging(ctx, second.ID, responses.InputItemListParams{Limit: openai.Int(2)})
	for items.Next() {
		texts = append(texts, items.Current().AsMessage().Content[0].Text)
	}
	if got := strings.Join(texts, " "); got != "Weather? "+answer+" Weather?" {
		t.Errorf("the input was %s (%v)", got, items.Err())
	}

	if err := client.Delete(ctx, second.ID); err != nil {
		t.Fatal(err)
	}
	_, err = client.Get(ctx, second.ID, responses.ResponseGetParams{})
	if e, ok := errors.AsType[*openai.Error](err); !ok || e.StatusCode != http.StatusNotFound {
		t.Errorf("after its deletion, got %v", err)
	}
}

func TestOfficialSDKInTheBackground(t *testing.T) {
	endless := servertest.Reply{Func: func(ctx context.Context, _ *gen.Request, _ *server.Emitter) error {
		<-ctx.Done()
		return ctx.Err()
	}}
	client, _ := official(t, servertest.Reply{Text: answer}, endless)
	ctx, params := t.Context(), question()
	params.Background = openai.Bool(true)
	started, err := client.New(ctx, params)
	if err != nil {
		t.Fatal(err)
	}
	var events []responses.ResponseStreamEventUnion
	stream := client.GetStreaming(ctx, started.ID, responses.ResponseGetParams{StartingAfter: openai.Int(1)})
	defer stream.Close()
	for stream.Next() {
		events = append(events, stream.Current())
	}
	if len(events) == 0 || events[0].SequenceNumber != 2 || events[len(events)-1].Response.OutputText() != answer {
		t.Fatalf("got %+v, %v", events, stream.Err())
	}

	if started, err = client.New(ctx, params); err != nil {
		t.Fatal(err)
	}
	if got, err := client.Cancel(ctx, started.ID); err != nil || got.Status != responses.ResponseStatusCancelled {
		t.Errorf("got %+v, %v", got, err)
	}
}
