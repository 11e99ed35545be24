package server_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/servertest"
)

func Example() {
	count := func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		return out.Text(fmt.Sprint("Items so far: ", len(server.InputItems(req.Input))))
	}
	s := httptest.NewServer(server.New(server.BackendFunc(count), server.Options{}))
	defer s.Close()

	client, err := gen.NewClient(gen.WithBaseURL(s.URL + "/v1"))
	if err != nil {
		log.Print(err)
		return
	}
	req := &gen.Request{Model: "counter", Input: gen.Text("Hi")}
	for range 2 {
		resp, err := client.CreateResponse(context.Background(), req)
		if err != nil {
			log.Print(err)
			return
		}
		fmt.Println(resp.OutputText())
		req.PreviousResponseID = resp.ID
	}
	// Output:
	// Items so far: 1
	// Items so far: 3
}

func ExampleEmitter_Forward() {
	upstream := servertest.New(servertest.Reply{Text: "Hello from upstream."})
	defer upstream.Close()

	gateway := func(ctx context.Context, req *gen.Request, out *server.Emitter) error {
		stream, err := upstream.Client().CreateResponseStream(ctx, req)
		if err != nil {
			return err
		}
		defer stream.Close()
		for event, err := range stream.Events() {
			if err == nil {
				err = out.Forward(event)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	s := httptest.NewServer(server.New(server.BackendFunc(gateway), server.Options{Lenient: true}))
	defer s.Close()

	client, err := gen.NewClient(gen.WithBaseURL(s.URL + "/v1"))
	if err != nil {
		log.Print(err)
		return
	}
	resp, err := client.CreateResponse(context.Background(), &gen.Request{Input: gen.Text("Hi")})
	fmt.Println(resp.OutputText(), err)
	// Output: Hello from upstream. <nil>
}
