// Package session holds a conversation with a model, on any provider, and runs
// the tools that the model calls.
//
// The transcript is the truth, and chaining is an optimisation:
//
//  1. A request carries previous_response_id and only the new items, unless the
//     server did not keep the last response.
//  2. A chained response is trusted only if it echoes that id. If the server
//     ignores, refuses or has lost it, the whole transcript is sent before any
//     output reaches the caller.
//  3. The id and the transcript change together, at a completed response. Any
//     other outcome is a [*TurnError] that carries the partial reply.
//  4. A tool that ran stays on record with the input that led to it, and never
//     runs again. Every call gets exactly one output.
package session
