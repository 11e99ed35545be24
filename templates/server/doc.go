//go:build respgen

// Package server serves the Open Responses API over a [Backend]: as JSON, as
// event streams and, if asked, over WebSocket.
//
// The handler that [New] returns checks requests, resolves previous_response_id
// through a [Store], enforces allowed_tools, and serves stored and background
// responses. The backend writes its answer to an [Emitter], which makes the events
// and the response from it.
package server
