//go:build respgen

// Package upgrade is where package ws meets the client. It lets a turn on a
// WebSocket share the client's URL, credentials, timeouts, retries, limits, logger
// and observers, though the base package exports none of them.
package upgrade

import (
	"context"
	"encoding/json"
	"net/http"
)

// Base returns a nil pointer of the unexported type that the base package's options
// work on, whose method OpenTurn makes a [Call]. A variable that the base package set
// would do too, but would link all of streaming into programs that never stream.
func Base[Option ~func(*Settings) error, Settings any]() *Settings { return nil }

// Call is a call whose reply is a stream on an upgraded connection.
type Call struct {
	// Name and Request are for observers, who are not told of a call with no name.
	Name    string
	Request json.Marshaler
	// Begin waits until the connection is free. It returns a turn that holds the
	// connection, and the context under which that turn runs.
	Begin func(context.Context) (context.Context, Turn, error)
}

// Turn is one response on an upgraded connection.
type Turn interface {
	// Start makes one attempt: it sends the request, and returns once the server has
	// begun to answer or the context is done. An error is retried as that of an HTTP
	// request would be.
	Start(context.Context, Attempt) error
	// Next returns the JSON of one event. The error for one that is over the size
	// limit is the base package's ErrTooLarge.
	Next() ([]byte, error)
	// End frees the connection. It is called once, even if no attempt succeeded.
	// Unless the response was finished, the call may come from any goroutine, and must
	// make a blocked Next return.
	End(Ending)
}

// Ending says how a turn ended.
type Ending struct {
	// Finished is set if the terminal event was read, and Succeeded if the response
	// was then completed or incomplete.
	Finished, Succeeded bool
	ResponseID          string
}

// Attempt is the client's side of one [Turn.Start].
type Attempt interface {
	// RoundTrip makes a handshake. It sends the headers of the request with the
	// client's own to the client's URL, and ignores the rest of the request. Any reply
	// but 101 Switching Protocols is an API error; the body of that one is an
	// io.ReadWriteCloser.
	http.RoundTripper
	// Reuse takes over the connection that an earlier attempt opened, and reports
	// whether it could. It cannot if the two differ in URL, credentials, headers or
	// HTTP client.
	Reuse(earlier Attempt) bool
	// SizeLimit returns the most bytes to accept in one event.
	SizeLimit() int
	// Refusal returns the API error that an event reports, or nil. If Start returns
	// that error, it is treated as an HTTP reply with the status and headers that the
	// event states.
	Refusal(event []byte) error
}
