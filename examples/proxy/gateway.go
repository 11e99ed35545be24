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

// A proxy is the handler of a gateway. It lets the backend see each caller's headers.
type proxy struct{ *server.Handler }

// headerKey is the context's key for the caller's headers.
type headerKey struct{}

// newProxy returns a proxy that keeps conversations in store, or in memory if that is nil.
func newProxy(upstream *gen.Client, store server.Store) proxy {
	return proxy{server.NewHandler(gateway{upstream}, server.Options{WebSocket: true, Lenient: true, Store: store})}
}

func (p proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.Handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), headerKey{}, r.Header)))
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
	return result, explain(ctx, err)
}

func (g gateway) CountInputTokens(ctx context.Context, req *gen.InputTokensRequest) (*gen.InputTokenCount, error) {
	count, err := g.upstream.CountInputTokens(ctx, req, asCaller(ctx)...)
	return count, explain(ctx, err)
}

// callerHeaders are those that say who a caller is, and so go to the upstream server.
var callerHeaders = []string{"Authorization", "Api-Key", "X-Api-Key", "OpenAI-Organization", "OpenAI-Project"}

// asCaller returns the options that make a call the caller's own. Whether to retry
// is for the caller to decide, too.
func asCaller(ctx context.Context) []gen.Option {
	header, _ := ctx.Value(headerKey{}).(http.Header)
	opts := []gen.Option{gen.WithAPIKey(""), gen.WithMaxRetries(0)}
	for _, name := range callerHeaders {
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
	isUpstreamsOwn := ok && said.Code != gen.CodeUnexpectedReply && said.StatusCode/100 != 3
	if err == nil || ctx.Err() != nil || isUpstreamsOwn {
		return err
	}
	log.Printf("upstream: %v", err)
	if errors.Is(err, gen.ErrTimeout) {
		return &gen.APIError{
			StatusCode: http.StatusGatewayTimeout, Code: "upstream_timeout", Message: "The upstream server timed out.",
		}
	}
	return &gen.APIError{
		StatusCode: http.StatusBadGateway, Code: "upstream_error", Message: "The upstream server gave no usable reply.",
	}
}
