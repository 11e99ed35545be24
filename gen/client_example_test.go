package gen_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// exampleServer stands in for a provider.
func exampleServer(status int, body string) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}))
}

func ExampleClient_CreateResponse() {
	server := exampleServer(http.StatusOK, rainResponse)
	defer server.Close()

	client, err := gen.NewClient(gen.WithBaseURL(server.URL), gen.WithAPIKey("key"))
	if err != nil {
		log.Print(err)
		return
	}
	req := &gen.Request{Model: session.DefaultModel, Input: gen.Text("The weather?")}
	resp, err := client.CreateResponse(context.Background(), req)
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(resp.OutputText())
	// Output: Rain.
}

func ExampleClient_CreateResponseStream() {
	server := exampleServer(http.StatusOK, framed(rainDelta, bareCompleted))
	defer server.Close()

	client, err := gen.NewClient(gen.WithBaseURL(server.URL))
	if err != nil {
		log.Print(err)
		return
	}
	input := gen.Items{gen.SystemMessage("Be brief."), gen.UserMessage("The weather?")}
	req := &gen.Request{Model: session.DefaultModel, Input: input}
	stream, err := client.CreateResponseStream(context.Background(), req)
	if err != nil {
		log.Print(err)
		return
	}
	defer stream.Close()
	for event, err := range stream.Events() {
		if err != nil {
			log.Print(err)
			return
		}
		if delta, ok := event.(*gen.OutputTextDeltaEvent); ok {
			fmt.Println(delta.Delta)
		}
	}
	resp, err := stream.Response()
	fmt.Println(resp.Status, err)
	// Output:
	// Rain.
	// completed <nil>
}

func ExampleAPIError() {
	server := exampleServer(http.StatusNotFound, `{"error":{"code":"model_not_found","message":"No such model."}}`)
	defer server.Close()

	client, err := gen.NewClient(gen.WithBaseURL(server.URL))
	if err != nil {
		log.Print(err)
		return
	}
	_, err = client.CreateResponse(context.Background(), &gen.Request{Model: "nope"})
	if apiErr, ok := errors.AsType[*gen.APIError](err); ok {
		fmt.Println(apiErr.StatusCode, apiErr.Code, apiErr.Message)
	}
	// Output: 404 model_not_found No such model.
}

func ExampleAccumulator() {
	var folded gen.Accumulator
	for _, delta := range []string{"Rain ", "at "} {
		if err := folded.Add(&gen.OutputTextDeltaEvent{Delta: delta}); err != nil {
			log.Print(err)
			return
		}
	}
	resp, err := folded.Response()
	fmt.Printf("%q %t\n", resp.OutputText(), errors.Is(err, gen.ErrTruncated))
	// Output: "Rain at " true
}
