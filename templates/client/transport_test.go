package client

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

func TestParallelCallsReuseConnections(t *testing.T) {
	const rounds, calls = 5, 16
	var (
		addresses sync.Map
		arrived   [rounds]sync.WaitGroup // so that a round's calls are all open at once
	)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		addresses.Store(r.RemoteAddr, true)
		round := &arrived[len(r.Header.Get("Round"))]
		round.Done()
		round.Wait()
		_, _ = io.WriteString(w, "{}")
	}))
	defer server.Close()
	c := mustClient(t, WithBaseURL(server.URL))
	for round := range rounds {
		arrived[round].Add(calls)
		var callers sync.WaitGroup
		for range calls {
			callers.Go(func() {
				if _, err := post(t.Context(), c, WithHeader("Round", strings.Repeat("i", round))); err != nil {
					t.Error(err)
				}
			})
		}
		callers.Wait()
	}
	opened := 0
	for range addresses.Range {
		opened++
	}
	if opened > 2*calls {
		t.Errorf("%d rounds of %d calls opened %d connections", rounds, calls, opened)
	}
}

func TestReplacedDefaultTransportIsUsed(t *testing.T) {
	c := mustClient(t)
	defer func(original http.RoundTripper) { http.DefaultTransport = original }(http.DefaultTransport)
	http.DefaultTransport = always(http.StatusOK, `"mock"`)
	if got, err := post(t.Context(), c); got != `"mock"` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCookieJarIsUsed(t *testing.T) {
	jar, _ := cookiejar.New(nil)
	c := mustClient(t, WithHTTPClient(&http.Client{Jar: jar, Transport: transport(func(r *http.Request) (*http.Response, error) {
		return always(http.StatusOK, `"`+r.Header.Get("Cookie")+`"`, "Set-Cookie", "a=b")(r)
	})}))
	for _, want := range []string{`""`, `"a=b"`} {
		if got, err := post(t.Context(), c); got != want {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestHTTPSToAPlainServerIsNamed(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	c := mustClient(t, WithBaseURL(strings.Replace(server.URL, "http", "https", 1)))
	if _, err := post(t.Context(), c); !errors.Is(err, http.ErrSchemeMismatch) {
		t.Errorf("got %v", err)
	}
}

// filler is a large body that appends itself, as generated ones do.
type filler byte

func (f filler) MarshalJSON() ([]byte, error) {
	return bytes.Repeat([]byte{byte(f)}, 2*smallPayload), nil
}

func (f filler) appendJSON(buf []byte) ([]byte, error) {
	data, err := f.MarshalJSON()
	return append(buf, data...), err
}

func TestBodyThatATransportStillHoldsIsNotOverwritten(t *testing.T) {
	var bodies []io.ReadCloser
	c := mustClient(t, transport(func(r *http.Request) (*http.Response, error) {
		bodies = append(bodies, r.Body)
		return always(http.StatusOK, "{}")(r)
	}).option())
	fillers := []filler{'1', '2', '3'}
	for _, body := range fillers {
		if err := callEmpty(t.Context(), c, &operation{method: http.MethodPost, body: body}, nil); err != nil {
			t.Fatal(err)
		}
	}
	for i, body := range bodies {
		want, _ := fillers[i].MarshalJSON()
		if got, err := io.ReadAll(body); !bytes.Equal(got, want) {
			t.Errorf("body %d is now %.10q, %v", i, got, err)
		}
		_ = body.Close()
		if _, err := body.Read(make([]byte, 1)); !errors.Is(err, http.ErrBodyReadAfterClose) {
			t.Errorf("a closed body gave %v", err)
		}
	}
}
