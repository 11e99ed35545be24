package bench

import (
	"context"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	goopenai "github.com/sashabaranov/go-openai"

	"github.com/respgen/respgen/bench/internal/harness"
	"github.com/respgen/respgen/gen"
)

// A caller uses one library's public client, with a request made beforehand.
type caller struct {
	// respond makes a plain call and returns the id of the response.
	respond func(context.Context) (string, error)
	// stream reads every event and the final response, and counts the events.
	stream func(context.Context) (int, error)
}

// An entry is one item of a conversation, in no library's types.
type entry struct {
	role, text string // a message, or the output of a call if role is "tool"
	call, name string // a call, whose arguments are text, if role is ""
}

var libraries = []struct {
	name string
	open func(testing.TB, *http.Client, []entry) caller
}{
	{"respgen", openRespgen},
	{"openai-go", openOfficial},
	{"go-openai", openCommunity},
}

func openRespgen(tb testing.TB, transport *http.Client, history []entry) caller {
	client, err := gen.NewClient(gen.WithBaseURL(harness.BaseURL), gen.WithAPIKey("key"), gen.WithHTTPClient(transport))
	if err != nil {
		tb.Fatal(err)
	}
	var input gen.Items
	for _, e := range history {
		switch e.role {
		case "":
			input = append(input, &gen.FunctionCall{CallID: e.call, Name: e.name, Arguments: e.text})
		case "tool":
			input = append(input, &gen.FunctionCallOutput{CallID: e.call, Output: gen.Text(e.text)})
		default:
			input = append(input, &gen.Message{Role: gen.Role(e.role), Content: gen.Text(e.text)})
		}
	}
	req := &gen.Request{Model: "m", Input: input}
	return caller{
		respond: func(ctx context.Context) (string, error) {
			resp, err := client.CreateResponse(ctx, req)
			if err != nil {
				return "", err
			}
			return resp.ID, nil
		},
		stream: func(ctx context.Context) (int, error) { return drain(client.CreateResponseStream(ctx, req)) },
	}
}

func drain(stream *gen.Stream, err error) (events int, _ error) {
	if err != nil {
		return 0, err
	}
	defer stream.Close()
	for _, err := range stream.Events() {
		if err == nil {
			events++
		}
	}
	_, err = stream.Response()
	return events, err
}

func openOfficial(_ testing.TB, transport *http.Client, history []entry) caller {
	client := openai.NewClient(option.WithBaseURL(harness.BaseURL), option.WithAPIKey("key"), option.WithHTTPClient(transport))
	var input responses.ResponseInputParam
	for _, e := range history {
		switch e.role {
		case "":
			input = append(input, responses.ResponseInputItemParamOfFunctionCall(e.text, e.call, e.name))
		case "tool":
			output := responses.ResponseInputItemParamOfFunctionCallOutput(e.text)
			output.OfFunctionCallOutput.CallID = openai.String(e.call)
			input = append(input, output)
		default:
			input = append(input, responses.ResponseInputItemParamOfMessage(e.text, responses.EasyInputMessageRole(e.role)))
		}
	}
	req := responses.ResponseNewParams{Model: "m", Input: responses.ResponseNewParamsInputUnion{OfInputItemList: input}}
	return caller{
		respond: func(ctx context.Context) (string, error) {
			resp, err := client.Responses.New(ctx, req)
			if err != nil {
				return "", err
			}
			return resp.ID, nil
		},
		// Events stay in the SDK's union struct: AsAny would decode each again.
		stream: func(ctx context.Context) (events int, _ error) {
			stream := client.Responses.NewStreaming(ctx, req)
			defer stream.Close()
			for stream.Next() {
				events++
			}
			return events, stream.Err()
		},
	}
}

func openCommunity(_ testing.TB, transport *http.Client, history []entry) caller {
	config := goopenai.DefaultConfig("key")
	config.BaseURL, config.HTTPClient = harness.BaseURL, transport
	client := goopenai.NewClientWithConfig(config)
	var input []any
	for _, e := range history {
		switch e.role {
		case "":
			call := goopenai.ResponseOutputItem{Type: "function_call", CallID: e.call, Name: e.name, Arguments: e.text}
			input = append(input, call)
		case "tool":
			output := goopenai.ResponseFunctionCallOutput{Type: "function_call_output", CallID: e.call, Output: e.text}
			input = append(input, output)
		default:
			input = append(input, goopenai.ResponseInputMessage{Type: "message", Role: e.role, Content: e.text})
		}
	}
	req := goopenai.CreateResponseRequest{Model: "m", Input: input}
	return caller{
		respond: func(ctx context.Context) (string, error) {
			resp, err := client.CreateResponse(ctx, req)
			return resp.ID, err
		},
		stream: func(ctx context.Context) (events int, _ error) {
			stream, err := client.CreateResponseStream(ctx, req)
			if err != nil {
				return 0, err
			}
			defer stream.Close()
			for ; ; events++ {
				if _, err := stream.Recv(); errors.Is(err, io.EOF) {
					return events, nil
				} else if err != nil {
					return events, err
				}
			}
		},
	}
}
