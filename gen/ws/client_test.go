package ws_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/ws"
)

func TestOverloadBeforeAnyOutputIsRetried(t *testing.T) {
	const failure = `{"code":"server_is_overloaded","message":"Busy."}`
	for event, sockets := range map[string]int{
		`{"type":"error","error":` + failure + `}`:                                          2,
		`{"type":"response.failed","response":{"status":"failed","error":` + failure + `}}`: 1,
	} {
		synctest.Test(t, func(t *testing.T) {
			f := serve(t, answering(created("busy"), event))
			conn := f.dial(gen.WithMaxRetries(1))
			wantEcho(t, conn, "a")
			wantRemembered(t, conn, "a", true)
			wantEcho(t, conn, "b")
			f.want(sockets, 3)
		})
	}
}

func TestRenewedTokenKeepsTheSocketAndTheOldOneSecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := serve(t, func(p *peer) {
			p.echo(<-p.turns)
			<-p.turns
			p.send(fmt.Sprintf(`{"type":"error","status":401,"error":{"message":%q}}`, p.handshake.Header.Get("Authorization")))
		})
		issued := 0
		conn := f.dial(gen.WithTokenSource(func(context.Context) (string, error) {
			issued++
			return fmt.Sprint("hush-token-", issued), nil
		}))
		wantEcho(t, conn, "a")
		if _, err := conn.CreateResponse(t.Context(), ask("b")); !strings.Contains(fmt.Sprint(err), "Bearer [redacted]") {
			t.Errorf("got %v", err)
		}
		f.want(1, 2)
	})
}

func TestObserverSeesTurnsAndNotTheDial(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var seen []string
		observe := func(ctx context.Context, call gen.ObservedCall) (context.Context, func(gen.ObservedOutcome)) {
			return ctx, func(outcome gen.ObservedOutcome) {
				input, resp := call.Request.(*gen.Request).Input, outcome.Result.(*gen.Response)
				seen = append(seen, fmt.Sprint(call.Name, " ", input, " ", resp.ID, " ", outcome.Err))
			}
		}
		wantEcho(t, serve(t, nil).dial(gen.WithObserver(observe)), "a")
		if got := strings.Join(seen, ";"); got != "CreateResponse a a <nil>" {
			t.Errorf("got %s", got)
		}
	})
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestTransportThatCannotUpgrade(t *testing.T) {
	for want, transport := range map[string]roundTripper{
		"cannot upgrade": func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusSwitchingProtocols, Body: http.NoBody}, nil
		},
		"GET http://127.0.0.1:1/v1/responses: Bearer [redacted]": func(r *http.Request) (*http.Response, error) {
			return nil, errors.New(r.Header.Get("Authorization"))
		},
	} {
		client := (&fake{t: t, http: &http.Client{Transport: transport}}).client()
		if _, err := ws.Dial(t.Context(), client); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
