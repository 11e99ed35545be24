package bench

import (
	"errors"
	"net/http"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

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
	return responses.ResponseNewParams{Model: "m", Input: responses.ResponseNewParamsInputUnion{OfString: openai.String("Weather?")}}
}

func TestOfficialSDKOverJSON(t *testing.T) {
	client, s := official(t, servertest.Reply{Calls: []servertest.Call{{Name: "get_weather", Arguments: "{}"}}}, servertest.Reply{Text: answer})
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
	if e, ok := errors.AsType[*openai.Error](err); !ok || e.StatusCode != http.StatusBadRequest || e.Code != "previous_response_not_found" {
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
