package main

import (
	"context"
	"errors"
	"log"
	"net/http"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// gateway is a backend that passes everything on.
type gateway struct{ upstream *gen.Client }

// headerKey is the context's key for the caller's headers.
type headerKey struct{}

func newHandler(upstream *gen.Client) http.Handler {
	handler := server.New(gateway{upstream}, server.Options{WebSocket: true, Lenient: true})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), headerKey{}, r.Header)))
	})
}

func (g gateway) Respond(ctx context.Context, req *gen.Request, out *server.Emitter) error {
	if req.Stream == nil || !*req.Stream {
		resp, err := g.upstream.CreateResponse(ctx, req, asCaller(ctx)...)
		if resp != nil && (err == nil || resp.ID != "") { // a failed response is passed on too
			return out.ForwardResponse(resp)
		}
		return explain(ctx, err)
	}
	stream, err := g.upstream.CreateResponseStream(ctx, req, asCaller(ctx)...)
	if err != nil {
		return explain(ctx, err)
	}
	defer stream.Close()
	for event, err := range stream.Events() {
		if err != nil {
			return explain(ctx, err)
		}
		if err := out.Forward(event); err != nil {
			return err
		}
	}
	return nil
}

func (g gateway) Compact(ctx context.Context, req *gen.CompactRequest) (*gen.CompactedResponse, error) {
	result, err := g.upstream.CompactResponse(ctx, req, asCaller(ctx)...)
	if err != nil {
		return nil, explain(ctx, err)
	}
	return result, nil
}

// asCaller returns the options that make a call the caller's own. Whether to retry
// is for the caller to decide, too.
func asCaller(ctx context.Context) []gen.Option {
	header, _ := ctx.Value(headerKey{}).(http.Header)
	opts := []gen.Option{gen.WithAPIKey(""), gen.WithMaxRetries(0)}
	for _, name := range []string{"Authorization", "Api-Key", "X-Api-Key", "OpenAI-Organization", "OpenAI-Project"} {
		if value := header.Get(name); value != "" {
			opts = append(opts, gen.WithHeader(name, value))
		}
	}
	return opts
}

// explain returns the error for the caller. What the upstream server said goes on
// with its status; trouble in reaching it, a redirect included, is the gateway's own.
func explain(ctx context.Context, err error) error {
	said, ok := errors.AsType[*gen.APIError](err)
	if ctx.Err() != nil || ok && said.Code != gen.CodeUnexpectedReply && said.StatusCode/100 != 3 {
		return err
	}
	log.Printf("upstream: %v", err)
	if errors.Is(err, gen.ErrTimeout) {
		return &gen.APIError{StatusCode: http.StatusGatewayTimeout, Code: "upstream_timeout", Message: "The upstream server timed out."}
	}
	return &gen.APIError{StatusCode: http.StatusBadGateway, Code: "upstream_error", Message: "The upstream server gave no usable reply."}
}
