package client

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

const testKey = "sk-test/0123456789abcdef"

// sent returns the request that a client makes. It never leaves memory.
func sent(t *testing.T, clientOpts []Option, callOpts ...Option) (got *http.Request) {
	t.Helper()
	record := transport(func(r *http.Request) (*http.Response, error) {
		got = r
		return always(http.StatusOK, "{}")(r)
	})
	c, err := NewClient(append(clientOpts, record.option())...)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := post(t.Context(), c, callOpts...); err != nil {
		t.Fatal(err)
	}
	return got
}

func TestEnvironmentKeyGoesOnlyWhereItBelongs(t *testing.T) {
	const gateway = "http://127.0.0.1:1/team"
	for name, tc := range map[string]struct {
		envURL       string
		client, call []Option
		url, want    string
	}{
		"default":          {url: defaultBaseURL, want: "Bearer env"},
		"environment URL":  {envURL: gateway, url: gateway, want: "Bearer env"},
		"same URL in code": {envURL: gateway, client: []Option{WithBaseURL(gateway + "/")}, url: gateway, want: "Bearer env"},
		"other path":       {envURL: gateway, client: []Option{WithBaseURL(gateway + "2")}, url: gateway + "2"},
		"URL in code":      {client: []Option{WithBaseURL(gateway)}, url: gateway},
		"URL of one call":  {call: []Option{WithBaseURL(gateway)}, url: gateway},
		"no TLS":           {client: []Option{WithBaseURL("http://api.usual.invalid/v1")}, url: "http://api.usual.invalid/v1"},
		"look-alike": {
			client: []Option{WithBaseURL("https://api.usual.invalid.invalid")}, url: "https://api.usual.invalid.invalid",
		},
		"own key":    {client: []Option{WithBaseURL(gateway), WithAPIKey("own\n")}, url: gateway, want: "Bearer own"},
		"no key":     {client: []Option{WithAPIKey("")}, url: defaultBaseURL},
		"own header": {call: []Option{WithHeader("authorization", "Token t")}, url: defaultBaseURL, want: "Token t"},
		"withdrawn":  {call: []Option{WithHeader("Authorization", "")}, url: defaultBaseURL},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("USUAL_KEY", "env")
			t.Setenv("USUAL_URL", tc.envURL)
			r := sent(t, tc.client, tc.call...)
			if got := r.Header.Get("Authorization"); got != tc.want || r.URL.String() != tc.url+"/things" {
				t.Errorf("sent %q to %s", got, r.URL)
			}
		})
	}
}

func TestEnvironmentURLLeavesOtherProvidersAlone(t *testing.T) {
	for server, want := range map[string]string{
		"": "env", defaultBaseURL: "env", "https://acme.invalid": "https://acme.invalid",
	} {
		t.Setenv("USUAL_URL", "env")
		s := settings{api: &describedAPI, baseURL: server}
		if s.useDefaultProvider(); s.baseURL != want {
			t.Errorf("%q: got %q", server, s.baseURL)
		}
	}
}

func TestRequestKeepsTheBaseURLsPathAndQuery(t *testing.T) {
	r := sent(t, []Option{WithBaseURL("http://127.0.0.1:1/a%2Fb/?version=1#top"), WithHeader("Host", "inner")})
	body, _ := io.ReadAll(r.Body)
	got := fmt.Sprintln(r.URL, r.Host, r.Header.Get("Content-Type"), r.Header.Get("Accept"), r.ContentLength, string(body))
	if want := "http://127.0.0.1:1/a%2Fb/things?version=1 inner application/json application/json 7 {\"a\":1}\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestBadOptionsAreRefusedByName(t *testing.T) {
	for i, tc := range []struct {
		option Option
		want   string
	}{
		{WithBaseURL(""), "WithBaseURL"},
		{WithBaseURL("localhost:11434"), "WithBaseURL"},
		{WithBaseURL("http://user:" + testKey + "@[bad"), "WithBaseURL"},
		{WithAPIKey(testKey + "\nX: y"), "API key"},
		{WithHTTPClient(nil), "WithHTTPClient"},
		{WithHeader("Key: "+testKey, "v"), "WithHeader"},
		{WithHeader("Key", testKey+"\r\nX: y"), "WithHeader"},
		{WithConnectTimeout(-1), "WithConnectTimeout"},
		{WithReceiveTimeout(-1), "WithReceiveTimeout"},
		{WithProgressTimeout(-1), "WithProgressTimeout"},
		{WithMaxRetries(-1), "WithMaxRetries"},
		{WithSizeLimit(0), "WithSizeLimit"},
		{WithResponseHeader(new(http.Header)), "WithResponseHeader"},
	} {
		if _, err := NewClient(tc.option); !mentions(err, tc.want) || mentions(err, testKey) {
			t.Errorf("%d: got %v", i, err)
		}
	}
	if _, err := post(t.Context(), &Client{}); !mentions(err, "NewClient") {
		t.Errorf("zero client: got %v", err)
	}
}

func TestCallOptionsLastOneCall(t *testing.T) {
	c := mustClient(t, WithHeader("A", "client"), transport(func(r *http.Request) (*http.Response, error) {
		return reply(http.StatusOK, strings.NewReader("{}"), "Echo", r.Header.Get("A")), nil
	}).option())
	var group sync.WaitGroup
	for _, want := range []string{"one", "client", "two", "client"} {
		group.Go(func() {
			var header http.Header
			opts := []Option{WithResponseHeader(&header), nil}
			if want != "client" {
				opts = append(opts, WithHeader("a", want))
			}
			if _, err := post(t.Context(), c, opts...); err != nil || header.Get("Echo") != want {
				t.Errorf("got %v, %v; want %s", header, err, want)
			}
		})
	}
	group.Wait()
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			t.Error("the redirect was followed")
			return
		}
		http.Redirect(w, r, "/moved?token=abc", http.StatusTemporaryRedirect)
	}))
	defer server.Close()
	_, err := post(t.Context(), mustClient(t, WithBaseURL(server.URL), WithAPIKey(testKey), WithHTTPClient(server.Client())))
	apiErr, ok := errors.AsType[*APIError](err)
	if !ok || apiErr.StatusCode != http.StatusTemporaryRedirect || !mentions(err, "redirects to /moved,") {
		t.Errorf("got %v", err)
	}
}

// printed shows values with every kind of verb, also from unexported fields.
func printed(values ...any) string {
	var out strings.Builder
	for _, value := range values {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
			fmt.Fprintf(&out, verb+verb, value, struct{ hidden any }{value})
		}
	}
	return out.String()
}

func TestCredentialsNeverShow(t *testing.T) {
	const secret = "0123456789abcdef"
	echo := `{"error":{"message":"bad ` + testKey + `","code":"` + strings.ReplaceAll(testKey, "/", `\/`) + `"}}`
	servers := map[string]transport{
		"status":       always(500, echo, "X-Request-Id", testKey, "Retry-After", "0"),
		"in a 200":     always(200, echo),
		"event":        always(200, "data: "+echo+"\n\n"),
		"page":         always(200, "<p>"+strings.Repeat("x", maxErrorExcerpt-25)+testKey),
		"at the bound": always(400, strings.Repeat("x", maxErrorBody-20)+testKey),
		"transport":    func(*http.Request) (*http.Response, error) { return nil, errors.New("bad line " + testKey) },
	}
	credentials := map[string]Option{
		"key":      WithAPIKey(testKey),
		"header":   WithHeader("Api-Key", testKey),
		"query":    WithBaseURL("http://127.0.0.1:1/v1?key=" + testKey),
		"password": WithBaseURL("http://me:" + strings.ReplaceAll(testKey, "/", "%2F") + "@127.0.0.1:1/v1"),
	}
	for serverName, server := range servers {
		for name, credential := range credentials {
			var log bytes.Buffer
			logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
			c := mustClient(t, server.option(), credential, WithLogger(logger))
			if serverName == "transport" {
				c = mustClient(t, server.option(), credential, WithLogger(logger), WithMaxRetries(0))
			}
			_, plainErr := post(t.Context(), c)
			stream, streamErr := open(t.Context(), c)
			_, streamErr = collect(stream, streamErr)
			shown := printed(c, *c, credential, plainErr, streamErr) + log.String()
			for _, err := range []error{plainErr, streamErr} {
				if apiErr, ok := errors.AsType[*APIError](err); ok {
					shown += printed(*apiErr)
				}
			}
			if plainErr == nil || streamErr == nil || log.Len() == 0 || strings.Contains(shown, secret[:8]) {
				t.Errorf("%s, %s: %.600s", serverName, name, shown)
			}
		}
	}
}

func TestPlaceholderKeyLeavesMessagesReadable(t *testing.T) {
	c := mustClient(t, WithAPIKey("x"), always(400, `{"error":"max_tokens exceeded for key x."}`).option())
	if _, err := post(t.Context(), c); !mentions(err, "max_tokens exceeded for key [redacted].") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPlainCall(b *testing.B) {
	c := mustClient(b, WithAPIKey(testKey), always(200, `{"id":"1"}`).option())
	b.ReportAllocs()
	for b.Loop() {
		if _, err := post(b.Context(), c); err != nil {
			b.Fatal(err)
		}
	}
}

func TestNilLoggerLogsNothing(t *testing.T) {
	var none *slog.Logger
	if _, err := post(t.Context(), mustClient(t, WithLogger(none), always(http.StatusOK, "{}").option())); err != nil {
		t.Error(err)
	}
}
