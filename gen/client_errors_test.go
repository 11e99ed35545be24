package gen_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/respgen/respgen/gen"
)

func TestErrorKeepsTheReasonThatAGatewayWraps(t *testing.T) {
	const reason = `{"error":{"code":"context_length_exceeded","param":"input","message":"900 over."}}`
	wrap := func(raw string) string {
		return `{"error":{"message":"Provider returned error","code":400,"metadata":{"raw":` + raw + `}}}`
	}
	for body, want := range map[string]string{
		wrap(strconv.Quote(reason)):             "context_length_exceeded|input|Provider returned error: 900 over.",
		wrap(reason):                            "context_length_exceeded|input|Provider returned error: 900 over.",
		wrap(strconv.Quote("[" + reason + "]")): "context_length_exceeded|input|Provider returned error: 900 over.",
		wrap(`"No capacity."`):                  "400||Provider returned error: No capacity.",
		wrap(`"{\"odd\":1}"`):                   `400||Provider returned error: {"odd":1}`,
		wrap(`null`):                            "400||Provider returned error",
		`{"message":"Cut off.","cu`:             "||Cut off.",
	} {
		_, err := replying(http.StatusBadRequest, body).client(t).CreateResponse(t.Context(), &gen.Request{})
		if e, ok := errors.AsType[*gen.APIError](err); !ok || e.Code+"|"+e.Param+"|"+e.Message != want {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestWaitGivenOnlyInTheMessageIsObeyed(t *testing.T) {
	const wait = 12500 * time.Millisecond
	synctest.Test(t, func(t *testing.T) {
		server := replying(http.StatusTooManyRequests, `{"error":{"message":"Too fast. Please retry in 12.5s."}}`)
		start := time.Now()
		_, err := server.client(t).CreateResponse(t.Context(), &gen.Request{}, gen.WithMaxRetries(1))
		if e, ok := errors.AsType[*gen.APIError](err); !ok || e.RetryAfter != wait || time.Since(start) < wait {
			t.Errorf("after %v: %v", time.Since(start), err)
		}
	})
}

func TestOrganizationAndProjectGoOnlyWhereTheKeyDoes(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "key")
	t.Setenv("OPENAI_ORG_ID", "org")
	t.Setenv("OPENAI_PROJECT_ID", "project")
	t.Setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/own")
	var got string
	client := memoryServer(func(r *http.Request) (int, io.Reader) {
		got = fmt.Sprint(r.Header["Authorization"], r.Header["Openai-Organization"], r.Header["Openai-Project"])
		return http.StatusOK, strings.NewReader(`{"status":"completed"}`)
	}).client(t)
	for url, want := range map[string]string{
		"http://127.0.0.1:1/own":   "[Bearer key] [org] [project]",
		"http://127.0.0.1:1/other": "[] [] []",
	} {
		if _, err := client.CreateResponse(t.Context(), &gen.Request{}, gen.WithBaseURL(url)); err != nil || got != want {
			t.Errorf("%s: sent %s, %v", url, got, err)
		}
	}
}
