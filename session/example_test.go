package session_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/session"
	"github.com/respgen/respgen/session/journal"
)

func Example() {
	provider := servertest.New(
		servertest.Reply{Calls: []servertest.Call{{Name: "get_weather", Arguments: `{"city":"Oslo"}`}}},
		servertest.Reply{Text: "It is 18 °C in Oslo."},
	)
	defer provider.Close()

	type place struct {
		City string `json:"city"`
	}
	weather := session.Func("get_weather", "Current weather in a city.", func(_ context.Context, args place) (string, error) {
		fmt.Println("Looking up", args.City)
		return "18 °C", nil
	})
	s, err := session.New(provider.Client(), gen.Request{Instructions: "Be brief."}, session.WithTools(weather))
	if err != nil {
		log.Panic(err)
	}
	reply, err := s.Send(context.Background(), gen.Text("Weather in Oslo?"))
	fmt.Println(reply.Text, err)
	// Output:
	// Looking up Oslo
	// It is 18 °C in Oslo. <nil>
}

func ExampleSession_SendStream() {
	provider := servertest.New(servertest.Reply{Text: "One word at a time."})
	defer provider.Close()
	s, err := session.New(provider.Client(), gen.Request{})
	if err != nil {
		log.Panic(err)
	}

	stream := s.SendStream(context.Background(), gen.Text("Hi"))
	for event, err := range stream.Events() {
		if err != nil {
			break // Reply returns it too
		}
		if delta, ok := event.(*gen.OutputTextDeltaEvent); ok {
			fmt.Print(delta.Delta)
		}
	}
	reply, err := stream.Reply()
	fmt.Println("", reply.Usage.OutputTokens, err)
	// Output: One word at a time. 5 <nil>
}

func ExampleSession_Continue() {
	provider := servertest.New(
		servertest.Reply{Calls: []servertest.Call{{Name: "pay", Arguments: "{}"}}},
		servertest.Reply{Cut: true},
		servertest.Reply{Text: "The bill is paid."},
	)
	defer provider.Close()
	pay := session.Func("pay", "Pays the bill.", func(context.Context, struct{}) (string, error) {
		fmt.Println("Paying")
		return "paid", nil
	})
	s, err := session.New(provider.Client(), gen.Request{}, session.WithTools(pay))
	if err != nil {
		log.Panic(err)
	}

	ctx := context.Background()
	reply, err := s.Send(ctx, gen.Text("Pay the bill."))
	if failure, ok := errors.AsType[*session.TurnError](err); ok && failure.Kept {
		fmt.Println("Continuing")
		reply, err = s.Continue(ctx)
	}
	fmt.Println(reply.Text, err)
	// Output:
	// Paying
	// Continuing
	// The bill is paid. <nil>
}

func ExampleAsk() {
	provider := servertest.New(servertest.Reply{Text: `{"name":"Oslo","country":"Norway"}`})
	defer provider.Close()
	s, err := session.New(provider.Client(), gen.Request{})
	if err != nil {
		log.Panic(err)
	}

	type city struct {
		Name    string `json:"name"`
		Country string `json:"country"`
	}
	answer, _, err := session.Ask[city](context.Background(), s, gen.Text("Name a capital."))
	fmt.Printf("%+v %v\n", answer, err)
	// Output: {Name:Oslo Country:Norway} <nil>
}

func ExampleLoad() {
	provider := servertest.New(servertest.Reply{Text: "Noted."}, servertest.Reply{Text: "Blue."})
	defer provider.Close()
	ctx := context.Background()
	s, err := session.New(provider.Client(), gen.Request{})
	if err != nil {
		log.Panic(err)
	}
	if _, err := s.Send(ctx, gen.Text("My boat is blue.")); err != nil {
		log.Panic(err)
	}
	data, err := s.Save()
	if err != nil {
		log.Panic(err)
	}

	provider.Forget() // even if the server no longer has the conversation
	if s, err = session.Load(data, provider.Client(), gen.Request{}); err != nil {
		log.Panic(err)
	}
	reply, err := s.Send(ctx, gen.Text("What colour is my boat?"))
	fmt.Println(reply.Text, len(s.Transcript()), err)
	// Output: Blue. 4 <nil>
}

// A deferred call waits in the journal, for any process to take up.
func ExampleOpen() {
	provider := servertest.New(
		servertest.Reply{Calls: []servertest.Call{{Name: "pay", Arguments: "{}"}}},
		servertest.Reply{Text: "It is paid."},
	)
	defer provider.Close()
	folder, err := os.MkdirTemp("", "agent")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(folder)

	ctx := context.Background()
	pay := session.Func("pay", "Pays the invoice.", func(context.Context, struct{}) (string, error) {
		fmt.Println("paying")
		return "done", nil
	})
	open := func(decision error) *session.Session {
		s, err := session.Open(ctx, journal.File(filepath.Join(folder, "agent.jsonl")), provider.Client(), gen.Request{},
			session.WithTools(pay), session.WithApproval(func(context.Context, gen.ToolCall) error { return decision }))
		if err != nil {
			log.Panic(err)
		}
		return s
	}
	reply, err := open(session.ErrDefer).Send(ctx, gen.Text("Pay the invoice."))
	fmt.Println(len(reply.Pending), "pending", err)

	// After a restart, and a yes:
	reply, err = open(nil).Continue(ctx)
	fmt.Println(reply.Text, err)
	// Output:
	// 1 pending <nil>
	// paying
	// It is paid. <nil>
}

// A function that is only in the template ends the turn, so its call can wait for
// a person for as long as that takes, and across a restart.
func ExampleSession_Calls() {
	provider := servertest.New(
		servertest.Reply{Calls: []servertest.Call{{Name: "refund", Arguments: `{"euros":40}`}}},
		servertest.Reply{Text: "The refund was declined."},
	)
	defer provider.Close()
	ctx := context.Background()
	s, err := session.New(provider.Client(), gen.Request{Tools: gen.Tools{&gen.FunctionTool{Name: "refund"}}})
	if err != nil {
		log.Panic(err)
	}
	if _, err := s.Send(ctx, gen.Text("Refund my order.")); err != nil {
		log.Panic(err)
	}

	var outputs gen.Items
	for _, call := range s.Calls() {
		fmt.Println(call.Name, call.Arguments)
		outputs = append(outputs, &gen.FunctionCallOutput{CallID: call.CallID, Output: gen.Text("declined")})
	}
	reply, err := s.Send(ctx, outputs)
	fmt.Println(reply.Text, err)
	// Output:
	// refund {"euros":40}
	// The refund was declined. <nil>
}
