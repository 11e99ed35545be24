package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"
)

var (
	hosted = &provider{name: "Hosted", url: "https://hosted.invalid/api", keyEnv: "HOSTED_KEY"}
	rented = &provider{
		name: "Rented", urlEnv: "RENTED_URL", path: "/v1", keyEnv: "RENTED_KEY", auth: &authScheme{authHeader, "Api-Key"},
	}
)

// credentialsOf lists where a request goes, and the headers that say whose it is.
func credentialsOf(r *http.Request) string {
	parts := []string{r.URL.String()}
	for _, name := range []string{"Authorization", "Api-Key", "Cookie", "Usual-Team", "Trace"} {
		if value := r.Header.Get(name); value != "" {
			parts = append(parts, name+"="+value)
		}
	}
	return strings.Join(parts, " ")
}

func fixedToken(token string) Option {
	return WithTokenSource(func(context.Context) (string, error) { return token, nil })
}

func TestEachProviderGetsOnlyItsOwnCredentials(t *testing.T) {
	for name, value := range map[string]string{
		"USUAL_KEY": "usual", "USUAL_TEAM": "team", "USUAL_URL": "https://hosted.invalid/api",
		"HOSTED_KEY": "hosted", "RENTED_KEY": "rented", "RENTED_URL": "https://env.invalid/",
	} {
		t.Setenv(name, value)
	}
	elsewhere := WithBaseURL("https://other.invalid")
	own := []Option{
		elsewhere, WithAPIKey("own"), WithHeader("Api-Key", "x"),
		WithHeader("Usual-Team", "y"), WithHeader("Trace", "1"),
	}
	for _, tc := range []struct {
		client, call []Option
		want         string
	}{
		{want: "https://hosted.invalid/api/things Authorization=Bearer usual Usual-Team=team"},
		{client: []Option{elsewhere}, want: "https://other.invalid/things"},
		{client: []Option{hosted.option("")}, want: "https://hosted.invalid/api/things Authorization=Bearer hosted"},
		{call: []Option{hosted.option("")}, want: "https://hosted.invalid/api/things Authorization=Bearer hosted"},
		{client: []Option{hosted.option("")}, call: []Option{elsewhere}, want: "https://other.invalid/things"},
		{client: []Option{hosted.option(""), WithBaseURL(defaultBaseURL)}, want: defaultBaseURL + "/things"},
		{client: []Option{WithAPIKey("k"), hosted.option("")}, want: "https://hosted.invalid/api/things Authorization=Bearer k"},
		{client: []Option{rented.option("")}, want: "https://env.invalid/v1/things Api-Key=rented"},
		{client: []Option{rented.option("https://given.invalid/a")}, want: "https://given.invalid/a/things Api-Key=rented"},
		{client: []Option{rented.option(""), fixedToken("t")}, want: "https://env.invalid/v1/things Authorization=Bearer t"},
		{client: []Option{rented.option(""), fixedToken("t"), WithAPIKey("k")}, want: "https://env.invalid/v1/things Api-Key=k"},
		{
			client: own, call: []Option{hosted.option("")},
			want: "https://hosted.invalid/api/things Authorization=Bearer hosted Trace=1",
		},
		{
			client: []Option{rented.option("https://a.invalid"), fixedToken("t")}, call: []Option{
				rented.option("https://b.invalid"),
			},
			want: "https://b.invalid/v1/things Api-Key=rented",
		},
		{
			client: []Option{hosted.option(""), WithAPIKey("k")}, call: []Option{hosted.option("")},
			want: "https://hosted.invalid/api/things Authorization=Bearer k",
		},
	} {
		if got := credentialsOf(sent(t, tc.client, tc.call...)); got != tc.want {
			t.Errorf("got  %s\nwant %s", got, tc.want)
		}
	}
}

func TestProviderWithoutAURLSaysWhereOneComesFrom(t *testing.T) {
	if _, err := NewClient(rented.option("")); !mentions(err, "WithRented or RENTED_URL") {
		t.Errorf("got %v", err)
	}
}

func TestObserverLearnsTheProvider(t *testing.T) {
	t.Setenv("USUAL_URL", "https://gateway.invalid")
	for want, option := range map[string]Option{
		"": nil, "Usual": WithBaseURL(defaultBaseURL), "Rented": rented.option("https://given.invalid"),
	} {
		c, err := NewClient(option)
		if err != nil {
			t.Fatal(err)
		}
		if got := c.settings().providerName(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestKeyGoesWhereTheSchemeSaysAndIsRedactedThere(t *testing.T) {
	const key, base = "user:hunter2+/=", "http://127.0.0.1:1/v1"
	for auth, want := range map[authScheme]string{
		{authBearer, ""}:        base + "/things Authorization=Bearer " + key + " Cookie=a=b",
		{authBasic, ""}:         base + "/things Authorization=Basic dXNlcjpodW50ZXIyKy89 Cookie=a=b",
		{authHeader, "api-key"}: base + "/things Api-Key=" + key + " Cookie=a=b",
		{authQuery, "app id"}:   base + "/things?app+id=user%3Ahunter2%2B%2F%3D Cookie=a=b",
		{authCookie, "sid"}:     base + "/things Cookie=sid=" + key + "; a=b",
		{authNone, ""}:          base + "/things Cookie=a=b",
	} {
		var got string
		echo := transport(func(r *http.Request) (*http.Response, error) {
			got = credentialsOf(r)
			return always(http.StatusUnauthorized, got)(r)
		})
		opts := []Option{WithAPIKey(key), WithHeader("Cookie", "a=b"), echo.option()}
		c, err := newClient(&apiFacts{server: base, auth: auth}, opts)
		if err != nil {
			t.Fatal(err)
		}
		_, err = post(t.Context(), c)
		if got != want || !mentions(err, "401") || mentions(err, "hunter2") || mentions(err, "dXNlcj") {
			t.Errorf("%v: sent %s and got %v", auth, got, err)
		}
	}
}

func TestEachAttemptGetsAFreshTokenThatNeverShows(t *testing.T) {
	var log bytes.Buffer
	var tokens []string
	issued := 0
	c := mustClient(t,
		WithLogger(slog.New(slog.NewTextHandler(&log, nil))),
		WithTokenSource(func(context.Context) (string, error) {
			issued++
			return fmt.Sprint("hush-token-", issued, "\n"), nil
		}),
		transport(func(r *http.Request) (*http.Response, error) {
			tokens = append(tokens, r.Header.Get("Authorization"))
			return always(http.StatusServiceUnavailable, "Bad: "+r.Header.Get("Authorization"), "Retry-After", "0")(r)
		}).option())
	_, err := post(t.Context(), c)
	if got := strings.Join(tokens, ","); got != "Bearer hush-token-1,Bearer hush-token-2,Bearer hush-token-3" {
		t.Errorf("sent %s", got)
	}
	if text := fmt.Sprintf("%v %#[1]v %s", err, &log); strings.Contains(text, "hush") || !strings.Contains(log.String(), "Bad") {
		t.Errorf("got %s", text)
	}
}

func TestNothingIsSentWithoutAToken(t *testing.T) {
	expired := errors.New("the login has expired")
	c := mustClient(t, transport(func(*http.Request) (*http.Response, error) {
		t.Error("a request was sent")
		return nil, expired
	}).option())
	failing := WithTokenSource(func(context.Context) (string, error) { return "", expired })
	if _, err := post(t.Context(), c, failing); !errors.Is(err, expired) {
		t.Errorf("got %v", err)
	}
	for want, option := range map[string]Option{
		"empty": fixedToken(" "), "control": fixedToken("a\nb"), "nil": WithTokenSource(nil),
	} {
		if _, err := post(t.Context(), c, option); !mentions(err, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
