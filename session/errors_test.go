package session_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestOnlyReportedErrorsAreInterpreted(t *testing.T) {
	raw := text(`{"error":{"code":"context_length_exceeded"}}`)
	wrapped := `{"error":{"message":"Provider returned error","metadata":{"raw":` + raw + `}}}`
	for body, want := range map[string]bool{
		`{"type":"error","message":"The prompt is too long."}`: true,
		wrapped:                                true,
		`<html>The prompt is too long.</html>`: false,
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, body)
		}))
		t.Cleanup(server.Close)
		client, err := gen.NewClient(gen.WithBaseURL(server.URL), gen.WithHTTPClient(server.Client()))
		if err != nil {
			t.Fatal(err)
		}
		s, err := session.New(client, gen.Request{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.Send(t.Context(), gen.Text("Hi")); err == nil || errors.Is(err, session.ErrContextOverflow) != want {
			t.Errorf("%s: got %v", body, err)
		}
	}
}
