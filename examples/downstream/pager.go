package main

import (
	"context"
	"fmt"
	"io"

	"example.com/downstream/gen"
	"example.com/downstream/gen/session"
)

// pager runs the calls that acme.yaml declares for PagerTool. The session fills in the ticket.
func pager(out io.Writer) session.Tool {
	return session.Handle(&gen.PagerTool{}, func(_ context.Context, call *gen.PageCall) (*gen.PageReceipt, error) {
		if call.Team != "operations" {
			return nil, fmt.Errorf("the team %q has nobody on call", call.Team)
		}
		fmt.Fprintln(out, "paging", call.Team)
		return &gen.PageReceipt{Responder: "the duty engineer"}, nil
	})
}

// raiseAlarm takes one turn, in which the model may page someone.
func raiseAlarm(ctx context.Context, baseURL string, out io.Writer) error {
	client, err := newClient(baseURL)
	if err != nil {
		return err
	}
	chat, err := session.New(client, gen.Request{Model: "acme-1"}, session.WithTools(pager(out)))
	if err != nil {
		return err
	}
	reply, err := chat.Send(ctx, gen.Text("The river is rising. Tell someone."))
	if err != nil {
		return err
	}
	fmt.Fprintln(out, reply.Text)
	return nil
}
