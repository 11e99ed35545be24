//go:build respgen

// Package server serves the Open Responses API over a [Backend]: as JSON, as
// event streams and, if asked, over WebSocket.
//
// The handler that [New] returns checks requests, resolves previous_response_id
// through a [Store], enforces allowed_tools, and serves stored and background
// responses. The backend writes its answer to an [Emitter], which makes the events
// and the response from it.
package server

// A request for a response passes through these files, in this order:
//
//	handler.go                routes it, and names its caller
//	http.go, socket*.go       take it from a transport; body.go reads it, within budget.go
//	request.go                prepares a turn, with admit.go, check.go and conversation.go
//	emitter*.go, forward*.go  turn what the backend writes into events and a response
//	sse.go, wire.go           send those, through outbox.go
//
// history.go and records.go know what is in the Store. stored.go and input_items.go read
// responses back, and background*.go runs those that outlive their request.
