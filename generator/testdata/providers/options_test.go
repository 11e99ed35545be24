package use

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"example.com/app/gen"
)

// recorder describes the last request, with its credentials. It dials nothing.
type recorder struct{ last string }

func (r *recorder) RoundTrip(req *http.Request) (*http.Response, error) {
	r.last = strings.TrimSuffix(req.URL.String(), "/responses")
	for _, name := range []string{"Authorization", "Api-Key", "OpenAI-Organization"} {
		if value := req.Header.Get(name); value != "" {
			r.last += fmt.Sprintf(" %s=%s", name, value)
		}
	}
	return &http.Response{StatusCode: http.StatusTeapot, Body: io.NopCloser(strings.NewReader(""))}, nil
}

func TestEachProvidersKeyGoesOnlyToIt(t *testing.T) {
	for _, name := range []string{"openai", "openrouter", "xai", "groq", "perplexity", "azure_openai", "vllm"} {
		t.Setenv(strings.ToUpper(name)+"_API_KEY", name)
	}
	t.Setenv("OPENAI_ORG_ID", "org")
	t.Setenv("OPENAI_BASE_URL", "https://gateway.invalid/openai")
	t.Setenv("AZURE_OPENAI_ENDPOINT", "https://azure.invalid/")
	t.Setenv("VLLM_BASE_URL", "http://vllm.invalid:8000")

	const (
		local  = "http://127.0.0.1:1"
		openAI = "https://gateway.invalid/openai Authorization=Bearer openai OpenAI-Organization=org"
		groq   = "https://api.groq.com/openai/v1 Authorization=Bearer groq"
	)
	type options = []gen.Option
	key, elsewhere := gen.WithAPIKey("own"), gen.WithBaseURL(local)
	token := gen.WithTokenSource(func(context.Context) (string, error) { return "token", nil })
	for i, tc := range []struct {
		client, call options
		want         string
	}{
		{nil, nil, openAI},
		{options{gen.WithOpenAI()}, nil, openAI},
		{options{gen.WithOpenRouter()}, nil, "https://openrouter.ai/api/v1 Authorization=Bearer openrouter"},
		{options{gen.WithXAI()}, nil, "https://api.x.ai/v1 Authorization=Bearer xai"},
		{options{gen.WithGroq()}, nil, groq},
		{options{gen.WithPerplexity()}, nil, "https://api.perplexity.ai/v1 Authorization=Bearer perplexity"},
		{options{gen.WithAzure("")}, nil, "https://azure.invalid/openai/v1 Api-Key=azure_openai"},
		{options{gen.WithAzure("https://b.invalid/v")}, nil, "https://b.invalid/v Api-Key=azure_openai"},
		{options{gen.WithVLLM("")}, nil, "http://vllm.invalid:8000/v1 Authorization=Bearer vllm"},

		{options{gen.WithGroq(), elsewhere}, nil, local},
		{options{gen.WithGroq()}, options{elsewhere}, local},
		{options{elsewhere, gen.WithGroq()}, nil, groq},
		{options{gen.WithAzure(""), elsewhere, key}, nil, local + " Api-Key=own"},
		{options{gen.WithXAI(), gen.WithBaseURL("https://api.openai.com/v1")}, nil, "https://api.openai.com/v1"},
		{options{gen.WithXAI(), gen.WithBaseURL("http://api.x.ai/v1")}, nil, "http://api.x.ai/v1"},
		{options{gen.WithXAI(), gen.WithGroq()}, nil, groq},

		{options{token, gen.WithAzure("")}, nil, "https://azure.invalid/openai/v1 Authorization=Bearer token"},
		{options{gen.WithAzure(""), token}, options{gen.WithGroq()}, groq},
		{options{key, gen.WithHeader("Api-Key", "own")}, options{gen.WithGroq()}, groq},
		{options{gen.WithHeader("OpenAI-Organization", "own")}, options{gen.WithGroq()}, groq},
		{options{gen.WithGroq(), key}, options{gen.WithOpenAI()}, openAI},
		{options{gen.WithGroq(), key}, options{gen.WithGroq()}, "https://api.groq.com/openai/v1 Authorization=Bearer own"},
	} {
		sent := &recorder{}
		client, err := gen.NewClient(append(tc.client, gen.WithHTTPClient(&http.Client{Transport: sent}))...)
		if err != nil {
			t.Fatal(i, err)
		}
		if _, err = client.CreateResponse(t.Context(), &gen.Request{}, tc.call...); sent.last != tc.want {
			t.Errorf("case %d: got %q (%v), want %q", i, sent.last, err, tc.want)
		}
	}
}
