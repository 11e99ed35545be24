package client

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestEveryErrorShapeKeepsItsMessage(t *testing.T) {
	for body, want := range map[string]string{
		`{"error":{"type":"t","code":"c","param":"p","message":"m"}}`:   "t|c|p|m",
		`{"error":{"code":400,"param":null,"message":"m\u00e9"}}`:       "|400||mé",
		`{"code":"400","error":"m"}`:                                    "|400||m",
		`{"type":"error","code":"c","message":"m"}`:                     "|c||m",
		`{"type":"error","error":{"type":"t","message":"m"}}`:           "t|||m",
		`{"error":"Bad Request","message":"m"}`:                         "Bad Request|||m",
		`{"detail":"m"}`:                                                "|||m",
		`{"detail":{"error":{"message":"m"}}}`:                          "|||m",
		`{"detail":[{"loc":["body"],"msg":"m","type":"missing"}]}`:      "missing|||m",
		`{"errors":[{"code":7,"message":"m"}]}`:                         "|7||m",
		`[{"error":{"code":400,"message":"m"}}]`:                        "|400||m",
		`{"title":"m"}`:                                                 "|||m",
		byteOrderMark + " {\r\n \"error\" : {\"message\" : \"m\"}\r\n}": "|||m",
		`"m"`:                       "|||m",
		`{"unheard":"of"}`:          `|||{"unheard":"of"}`,
		"<html>\n <h1>No</h1>\n":    "|||<html> <h1>No</h1>",
		"404 page not found\n":      "|||404 page not found",
		"":                          "|||",
		strings.Repeat("[", 50_000): "|||" + strings.Repeat("[", maxErrorExcerpt) + "…",
	} {
		_, err := post(t.Context(), mustClient(t, always(400, body, "X-Request-Id", "r1").option()))
		e, ok := errors.AsType[*APIError](err)
		if !ok {
			t.Fatalf("%.80s: got %v", body, err)
		}
		if got := strings.Join([]string{e.Type, e.Code, e.Param, e.Message}, "|"); got != want {
			t.Errorf("%.80s: got %s", body, got)
		}
		if e.StatusCode != http.StatusBadRequest || e.RequestID != "r1" || string(e.Body) != body ||
			e.Header.Get("X-Request-Id") != "r1" {
			t.Errorf("%.80s: got %#v", body, e)
		}
	}
}

func TestErrorText(t *testing.T) {
	server := always(429, `{"error":{"code":"slow_down","param":"model","message":"Too fast."}}`, "Retry-After", "3600",
		"X-Request-Id", "r1")
	_, err := post(t.Context(), mustClient(t, server.option()))
	want := "HTTP 429 Too Many Requests (slow_down): Too fast. [param model, retry after 1h0m0s, request r1]"
	if fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (n int, _ error) {
	for n+len(e) <= len(p) {
		n += copy(p[n:], e)
	}
	return n, nil
}

func flood(status int, text string) transport {
	return func(*http.Request) (*http.Response, error) { return reply(status, endless(text)), nil }
}

func TestErrorBodyIsBounded(t *testing.T) {
	_, err := post(t.Context(), mustClient(t, flood(400, "x").option()))
	if e, ok := errors.AsType[*APIError](err); !ok || len(e.Body) != maxErrorBody || len(e.Error()) > 2*maxErrorExcerpt {
		t.Errorf("got %.100v", err)
	}
}

func TestPlainReplyWithStatus200(t *testing.T) {
	for body, want := range map[string]string{
		`{"error":{"message":"No credit."}}`:   "No credit.",
		`{"type":"error","message":"No."}`:     "No.",
		"<html>Log in</html>":                  "<html>Log in</html>",
		" ":                                    "empty",
		`{"error":null,"n":1}`:                 "",
		`{"id":"1","error":{"message":"No."}}`: "No.",
		`{"id":"1","status":"failed","error":{"message":"old"}}`: "",
		byteOrderMark + "{}": "",
	} {
		_, err := post(t.Context(), mustClient(t, always(200, body).option()))
		e, ok := errors.AsType[*APIError](err)
		if want == "" && err != nil || want != "" && (!ok || e.StatusCode != http.StatusOK || !mentions(err, want)) {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestSizeLimitCoversBodiesAndEvents(t *testing.T) {
	const size = 100_000
	value := `"` + strings.Repeat("x", size-2) + `"`
	c := mustClient(t, WithSizeLimit(size))
	if got, err := post(t.Context(), c, always(200, value).option()); got != value {
		t.Errorf("a body at the limit: %v", err)
	}
	got, err := collect(open(t.Context(), c, always(200, strings.Repeat("data: "+value+"\n\n", 2)).option()))
	if got != value+" "+value {
		t.Errorf("events at the limit: %v", err)
	}

	refused := func(_ string, err error) {
		t.Helper()
		if !errors.Is(err, ErrTooLarge) || !mentions(err, "WithSizeLimit") {
			t.Errorf("got %v", err)
		}
	}
	refused(post(t.Context(), c, always(200, value+" ").option()))
	refused(post(t.Context(), c, flood(200, " ").option()))
	refused(collect(open(t.Context(), c, always(200, "data: "+value+" \n\n").option())))
	for _, text := range []string{"x", "data: x\n", "data\n", "stray\n"} {
		refused(collect(open(t.Context(), c, flood(200, text).option())))
	}
}
