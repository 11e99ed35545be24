// Package wire calls the bare client of each document in this folder. No request
// leaves memory.
package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"example.com/app/apikey"
	"example.com/app/conventions"
	"example.com/app/declared"
	"example.com/app/deprecated"
	"example.com/app/emptyform"
	"example.com/app/eventframe"
	"example.com/app/itemschema"
	"example.com/app/jsonlines"
	"example.com/app/noserver"
	"example.com/app/open"
	"example.com/app/parameters"
	"example.com/app/security"
	"example.com/app/streams"
)

const local = "http://127.0.0.1:1"

// server records requests, and gives each the same reply.
type server struct {
	status   int
	body     string
	requests []string
	accept   string
}

// serve makes a server the transport of all clients.
func serve(t *testing.T, status int, body string) *server {
	s, original := &server{status: status, body: body}, http.DefaultTransport
	http.DefaultTransport = s
	t.Cleanup(func() { http.DefaultTransport = original })
	return s
}

func (s *server) RoundTrip(r *http.Request) (*http.Response, error) {
	parts := []string{r.Method, strings.TrimPrefix(r.URL.String(), local)}
	for _, name := range []string{"Authorization", "Cookie", "X-Api-Key", "X-Key"} {
		if value := r.Header.Get(name); value != "" {
			parts = append(parts, name+"="+value)
		}
	}
	if r.Body != nil {
		parts = append(parts, string(must(io.ReadAll(r.Body))))
	}
	s.requests, s.accept = append(s.requests, strings.Join(parts, " ")), r.Header.Get("Accept")
	return &http.Response{StatusCode: s.status, Body: io.NopCloser(strings.NewReader(s.body))}, nil
}

func (s *server) want(t *testing.T, requests ...string) {
	t.Helper()
	equal(t, strings.Join(s.requests, "\n"), strings.Join(requests, "\n"))
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// listed describes each event, and then the error if there is one.
func listed[E any](events iter.Seq2[E, error], describe func(E) any) string {
	var all []string
	for event, err := range events {
		if err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, fmt.Sprint(describe(event)))
		}
	}
	return strings.Join(all, ", ")
}

func TestAPIKey(t *testing.T) {
	s := serve(t, 204, "")
	equal(t, must(apikey.NewClient(apikey.WithAPIKey("k"))).Me(t.Context()), nil)
	s.want(t, "GET http://127.0.0.1:9/v1/me X-Api-Key=k")
}

func TestConventions(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "env")
	t.Setenv("OPENAI_BASE_URL", local)
	c := must(conventions.NewClient(conventions.WithBaseURL(local)))
	s := serve(t, 409, `{"id":"j"}`)
	failure, _ := errors.AsType[*conventions.APIError](c.Charge(t.Context()))
	equal(t, failure.StatusCode, 409)
	s.want(t, "POST /charge")

	serve(t, 200, `{"type":"error","message":"Disk full."}`)
	equal(t, must(c.GetLog(t.Context())).Message, "Disk full.")
	serve(t, 200, `{"error":"Disk full."}`)
	equal(t, must(c.GetJob(t.Context())).Error, "Disk full.")
}

func TestNoServer(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", local)
	_, err := noserver.NewClient()
	equal(t, fmt.Sprint(err), "there is no base URL; give one with WithBaseURL")
}

func TestDeprecated(t *testing.T) {
	s := serve(t, 204, "")
	equal(t, must(deprecated.NewClient(deprecated.WithBaseURL(local))).Old(t.Context()), nil)
	s.want(t, "GET /x")
}

func TestEmptyForm(t *testing.T) {
	s := serve(t, 200, `{"n":3}`)
	equal(t, *must(must(emptyform.NewClient(emptyform.WithBaseURL(local))).GetBalance(t.Context())).N, 3)
	s.want(t, "GET /balance")
}

func TestJSONLines(t *testing.T) {
	c := must(jsonlines.NewClient(jsonlines.WithBaseURL(local)))
	for body, want := range map[string]string{
		"{\"word\":\"a\"}\n\n{\"word\":\"b\"}":               "a, b",
		"\uFEFF{\"word\":\"a\"}\r\n{\"word\":\"b\"}\r\n":     "a, b",
		"{\"word\":\"a\"}\n{\"wo":                            "a, " + jsonlines.ErrTruncated.Error() + ": unexpected EOF",
		"{\"word\":\"a\"}\n{\"error\":\"Out of memory.\"}\n": "a, , API error: Out of memory.",
	} {
		s := serve(t, 200, body)
		stream := must(c.ChatStream(t.Context(), &jsonlines.ChatRequest{}))
		equal(t, listed(stream.Events(), func(tick *jsonlines.Tick) any { return tick.Word }), want)
		equal(t, s.accept, "application/x-ndjson")
	}
	s := serve(t, 200, `{"word":"a"}`)
	equal(t, must(c.Chat(t.Context(), &jsonlines.ChatRequest{})).Word, "a")
	s.want(t, `POST /chat {"stream":false}`)
}

func TestEventFrame(t *testing.T) {
	const notJSON = "API error (unexpected_reply): the reply has an event whose data is not JSON: "
	c := must(eventframe.NewClient(eventframe.WithBaseURL(local)))
	for body, want := range map[string]string{
		"data: {\"word\":\"hi\"}\n\ndata: [DONE]\n\n":                       "hi",
		"data: {\"word\":\"hi\"}\n\nevent: error\ndata: Out of memory.\n\n": "hi, API error: Out of memory.",
		"data: {\"error\":\"Out of memory.\"}\n\n":                          ", API error: Out of memory.",
		"data: 1,\"id\":\"x\"\n\n":                                          notJSON + `1,"id":"x"`,
	} {
		serve(t, 200, body)
		equal(t, listed(must(c.RunStream(t.Context())).Events(), func(e *eventframe.RunEvent) any { return e.Data.Word }), want)
	}
}

func TestItemSchema(t *testing.T) {
	serve(t, 200, "event: tick\ndata: {\"count\":3}\n\nevent: new\ndata: hm\n\ndata: {\"why\":\"late\"}\nevent: stop\n\n")
	stream := must(must(itemschema.NewClient(itemschema.WithBaseURL(local))).WatchTicksStream(t.Context()))
	equal(t, listed(stream.Events(), func(event itemschema.WatchTicksEvent) any {
		switch event := event.(type) {
		case *itemschema.Tick:
			return event.Data.Count
		case *itemschema.Stop:
			return event.Data.Why
		}
		return string(must(event.MarshalJSON()))
	}), `3, {"event":"new","data":"hm"}, late`)
}

func TestStreams(t *testing.T) {
	c, ctx := must(streams.NewClient(streams.WithBaseURL(local))), t.Context()

	serve(t, 200, "event: note\ndata: 12\ndata: 3\n\nevent: big\ndata: 4\n\nevent: count\ndata: {\"word\":\"hi\"}\n\n")
	equal(t, listed(must(c.MixedStream(ctx)).Events(), func(event streams.MixedEvent) any {
		switch event := event.(type) {
		case *streams.MixedEventNote:
			return event.Data
		case *streams.MixedEventBig:
			return event.Data
		}
		return event.(*streams.MixedEventCount).Data.Word
	}), "12\n3, 4, hi")

	serve(t, 200, "event: error\nid: 7\nretry: 50\ndata: {\"word\":\"hi\"}\n\ndata: {}\n\n")
	equal(t, listed(must(c.ContentStream(ctx)).Events(), func(e *streams.ContentEvent) any {
		return []any{e.Event, e.ID, e.Retry != nil, e.Data.Word}
	}), "[error 7 true hi], [  false ]")

	serve(t, 200, "data: {\"data\":{\"word\":\"hi\"}}\n\n")
	equal(t, listed(must(c.PageStream(ctx)).Events(), func(e *streams.PageEvent) any { return e.Data.Word }), "hi")

	serve(t, 200, "data: [DONE]\n\ndata: b\n\n")
	equal(t, listed(must(c.WordsStream(ctx)).Events(), func(e streams.WordsEvent) any { return e }), "[DONE], b")

	s := serve(t, 200, "\x1e{\"word\":\"a\"}\n\x1e{\r\n \"word\":\n \"}\\\"\\\\\"\n}\n\x1e{\"word\":\"b\"}")
	found := must(c.SearchStream(ctx, &streams.Tick{Word: "w"}))
	equal(t, listed(found.Events(), func(tick *streams.Tick) any { return tick.Word }), `a, }"\, b`)
	equal(t, c.Copy(ctx, nil), nil)
	s.want(t, `QUERY /ticks {"word":"w"}`, "COPY /ticks")
}

func TestSecurity(t *testing.T) {
	s, ctx := serve(t, 204, ""), t.Context()
	c := must(security.NewClient(security.WithBaseURL(local), security.WithAPIKey("u:p")))
	equal(t, errors.Join(c.Usual(ctx), c.Open(ctx), c.Basic(ctx), c.Cookie(ctx), c.Oauth(ctx)), nil)
	s.want(t,
		"GET /a?appid=u%3Ap", "PUT /a", "POST /a Authorization=Basic dTpw", "PATCH /a Cookie=sid=u:p",
		"DELETE /a Authorization=Bearer u:p")
}

func TestProviders(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", local)
	t.Setenv("OPENAI_API_KEY", "openai")
	t.Setenv("ACME_KEY", "acme")
	s, c := serve(t, 204, ""), must(security.NewClient())
	equal(t, errors.Join(c.Usual(t.Context()), c.Basic(t.Context(), security.WithAcme())), nil)
	s.want(t, "GET /a?appid=openai", "POST https://acme.invalid/v2/a X-Key=acme")
}

func TestOpenOperations(t *testing.T) {
	s, ctx := serve(t, 204, ""), t.Context()
	c := must(open.NewClient(open.WithBaseURL(local), open.WithAPIKey("k")))
	equal(t, errors.Join(c.Login(ctx), c.Me(ctx)), nil)
	equal(t, errors.Join(c.Listed(ctx, nil), c.Listed(ctx, &open.ListedParams{Appid: "own"})), nil)
	s.want(t, "POST /login", "GET /me?appid=k", "PUT /me?appid=k", "PUT /me?appid=own")

	s = serve(t, 204, "")
	logIn := func(ctx context.Context) (string, error) { return "token", c.Login(ctx) }
	c = must(open.NewClient(open.WithBaseURL(local), open.WithTokenSource(logIn)))
	equal(t, c.Me(ctx), nil)
	s.want(t, "POST /login", "GET /me Authorization=Bearer token")
}

// echo fails with all that a request held: first as a transport, and then as a server.
type echo struct{ calls int }

func (e *echo) RoundTrip(r *http.Request) (*http.Response, error) {
	all := fmt.Sprint(r.URL, r.Header)
	if e.calls++; e.calls == 1 {
		return nil, errors.New(all)
	}
	header := http.Header{"X-Request-Id": {all}}
	return &http.Response{StatusCode: 400, Header: header, Body: io.NopCloser(strings.NewReader(all))}, nil
}

func TestTheKeyIsRedactedWhereverItGoes(t *testing.T) {
	var seen strings.Builder
	watch := func(ctx context.Context, call security.ObservedCall) (context.Context, func(security.ObservedOutcome)) {
		return ctx, func(outcome security.ObservedOutcome) { fmt.Fprintf(&seen, "%+v %+v", call, outcome) }
	}
	logger := slog.New(slog.NewTextHandler(&seen, &slog.HandlerOptions{Level: slog.LevelDebug}))
	c := must(security.NewClient(security.WithBaseURL(local), security.WithAPIKey("ann:hush/hush+="),
		security.WithLogger(logger), security.WithObserver(watch), security.WithMaxRetries(0)))
	for _, call := range []func(context.Context, ...security.Option) error{c.Usual, c.Basic, c.Cookie, c.Oauth} {
		transport := security.WithHTTPClient(&http.Client{Transport: &echo{}})
		for range 2 {
			err := call(t.Context(), transport)
			equal(t, strings.Contains(err.Error(), "[redacted]"), true)
			fmt.Fprintf(&seen, "%v %#v", err, err)
		}
	}
	for _, secret := range []string{"hush", "YW5uOmh1c2"} {
		if strings.Contains(seen.String(), secret) {
			t.Errorf("%q shows in %s", secret, seen.String())
		}
	}
}

func TestParameters(t *testing.T) {
	s, ctx := serve(t, 200, `{"gt":7}`), t.Context()
	c := must(parameters.NewClient(parameters.WithBaseURL(local)))
	equal(t, *must(c.List(ctx, &parameters.ListParams{
		Expand:  []string{"a", "b"},
		Created: &parameters.Range{Gt: new(1), Lt: new(2)},
		Ranges:  []parameters.Range{{Gt: new(3)}, {Lt: new(4)}},
		Tags:    map[string]string{"k&": "v="},
		Free:    []byte(`{"a":{"b":[true,null]}}`),
		Page:    parameters.ListPage{Size: new(5), Sort: []string{"x", "y"}},
	})).Gt, 7)
	equal(t, strings.Contains(s.requests[0], "tags%5Bk%26%5D=v%3D"), true)
	s.requests[0] = must(url.QueryUnescape(s.requests[0]))
	must(c.List(ctx, &parameters.ListParams{Created: must(parameters.UnmarshalListCreated([]byte("6")))}))
	must(c.List(ctx, nil))
	equal(t, *must(c.Add(ctx, &parameters.Range{Lt: new(8)})).Gt, 7)
	s.want(t, "GET /charges?expand[]=a&expand[]=b&created[gt]=1&created[lt]=2&ranges[0][gt]=3&ranges[1][lt]=4"+
		"&tags[k&]=v=&free[a][b][]=true&size=5&sort=x&sort=y",
		"GET /charges?created=6", "GET /charges", `POST /charges {"lt":8}`)

	_, err := c.List(ctx, &parameters.ListParams{Free: []byte("{")})
	equal(t, strings.HasPrefix(fmt.Sprint(err), "the query parameter free cannot be written"), true)
}

func TestAReplyToHeadHasNoBody(t *testing.T) {
	serve(t, 200, "")
	_, err := must(parameters.NewClient(parameters.WithBaseURL(local))).Probe(t.Context())
	equal(t, err, nil)
}

func TestAStreamsNameIsNoSwitch(t *testing.T) {
	s, c := serve(t, 200, ""), must(parameters.NewClient(parameters.WithBaseURL(local)))
	equal(t, must(c.LogsStream(t.Context(), &parameters.LogsParams{Stream: "stderr"})).Close(), nil)
	s.want(t, "GET /logs?stream=stderr")
}

func TestJavaScriptEscapesInPatterns(t *testing.T) {
	equal(t, (&parameters.Word{Text: `B\u0041`}).Validate(), nil)
	equal(t, (&parameters.Word{Text: `b\u0041`}).Validate() != nil, true)
}

func TestOtherFrames(t *testing.T) {
	c, ctx := must(declared.NewClient(declared.WithBaseURL(local))), t.Context()
	serve(t, 200, "event: tick\nid: 7\ndata: {\"word\":\"hi\"}\n\n")
	numbered, commented, named := must(c.NumberedStream(ctx)), must(c.CommentedStream(ctx)), must(c.NamedStream(ctx))
	equal(t, listed(numbered.Events(), func(e *declared.NumberedEvent) any { return []any{*e.ID, e.Data.Word} }), "[7 hi]")
	equal(t, listed(commented.Events(), func(e *declared.CommentedEvent) any { return e.Data.Word }), "hi")
	equal(t, listed(named.Events(), func(e *declared.NamedEvent) any { return e.Event }), "tick")
}

func TestDeclaredValuesAreNoErrors(t *testing.T) {
	c, ctx := must(declared.NewClient(declared.WithBaseURL(local))), t.Context()
	serve(t, 200, "event: error\ndata: {\"event\":\"error\",\"why\":\"late\"}\n\n")
	equal(t, listed(must(c.StepsStream(ctx)).Events(), func(e *declared.StepsEvent) any { return e.Why }), "late")

	serve(t, 200, `{"error":"red"}`)
	equal(t, string(must(c.Labels(ctx)).Extra["error"]), `"red"`)
	serve(t, 200, `{"type":"error"}`)
	equal(t, must(c.Mixed(ctx)).Has("type"), true)
	equal(t, must(c.Open(ctx)).Type, "error")
	_, err := c.Closed(ctx)
	equal(t, err != nil, true)
}
