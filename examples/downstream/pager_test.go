package main

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"example.com/downstream/gen"
	"example.com/downstream/gen/server/servertest"
	"example.com/downstream/gen/session"
)

func page(ticket, team string) servertest.Reply {
	return servertest.Reply{Items: gen.Items{&gen.PageCall{Ticket: ticket, Team: team}}}
}

// receipts returns the outcome of each page that a session knows of, by ticket.
func receipts(chat *session.Session) map[string]string {
	outcomes := map[string]string{}
	for _, item := range chat.Transcript() {
		if receipt, ok := item.(*gen.PageReceipt); ok {
			outcomes[receipt.Ticket] += receipt.Responder + receipt.Error
		}
	}
	return outcomes
}

func TestRaiseAlarm(t *testing.T) {
	server := servertest.New(page("t1", "operations"), servertest.Reply{Text: "They know."})
	defer server.Close()
	var out strings.Builder
	if err := raiseAlarm(t.Context(), server.URL, &out); err != nil || out.String() != "paging operations\nThey know.\n" {
		t.Errorf("got %q, %v", &out, err)
	}
}

func TestAPageIsNotRepeatedWhenItsRequestFails(t *testing.T) {
	outage := servertest.Reply{Err: &gen.APIError{StatusCode: http.StatusPaymentRequired, Code: "insufficient_quota"}}
	server := servertest.New(page("t1", "sales"), page("t2", "operations"), outage, servertest.Reply{Text: "They know."})
	defer server.Close()
	var out strings.Builder
	chat, err := session.New(server.Client(), gen.Request{}, session.WithTools(pager(&out)))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := chat.Send(t.Context(), gen.Text("Tell someone.")); err == nil {
		t.Fatal("the outage is no error")
	}
	reply, err := chat.Continue(t.Context())
	if err != nil || reply.Text != "They know." || out.String() != "paging operations\n" {
		t.Errorf("got %q, %v, after %q", reply.Text, err, &out)
	}
	if got := receipts(chat); !strings.Contains(got["t1"], "nobody on call") || got["t2"] != "the duty engineer" {
		t.Errorf("the receipts are %q", got)
	}
}

func TestAPageWithNoHandlerWaitsForTheCaller(t *testing.T) {
	server := servertest.New(page("t1", "operations"), servertest.Reply{Text: "They know."})
	defer server.Close()
	chat, err := session.New(server.Client(), gen.Request{Tools: gen.Tools{&gen.PagerTool{}}})
	if err != nil {
		t.Fatal(err)
	}
	reply, err := chat.Send(t.Context(), gen.Text("Tell someone."))
	if err != nil || len(reply.Pending) != 1 || reply.Pending[0].GetCallID() != "t1" {
		t.Fatalf("pending are %v, %v", reply.Pending, err)
	}
	reply, err = chat.Send(t.Context(), gen.Items{&gen.PageReceipt{Ticket: "t1", Responder: "me"}})
	if err != nil || reply.Text != "They know." || len(chat.Pending()) > 0 {
		t.Errorf("got %q, %v, with %v pending", reply.Text, err, chat.Pending())
	}
}

func TestTheServerHoldsAPageToTheRulesOfCalls(t *testing.T) {
	question, tools := gen.UserMessage("Tell someone."), gen.Tools{&gen.PagerTool{}}
	for name, c := range map[string]struct {
		req    gen.Request
		status int
	}{
		"a call that the choice forbids": {
			gen.Request{Input: gen.Items{question}, ToolChoice: gen.ToolModeNone}, http.StatusInternalServerError,
		},
		"a call without its output": {
			gen.Request{Input: gen.Items{question, &gen.PageCall{Ticket: "t0"}, question}}, http.StatusBadRequest,
		},
		"an output without its call": {
			gen.Request{Input: gen.Items{question, &gen.PageReceipt{Ticket: "t0"}}}, http.StatusBadRequest,
		},
	} {
		server := servertest.New(page("t1", "operations"))
		c.req.Model, c.req.Tools = "acme-1", tools
		_, err := server.Client().CreateResponse(t.Context(), &c.req)
		if refusal, ok := errors.AsType[*gen.APIError](err); !ok || refusal.StatusCode != c.status {
			t.Errorf("%s: got %v, want status %d", name, err, c.status)
		}
		server.Close()
	}
}
