// Package session holds a conversation with a model, on any provider, and runs
// the tools that the model calls.
//
// The transcript is the truth, and chaining is an optimisation:
//
//  1. A request carries previous_response_id and only the new items, unless the
//     server did not keep the last response. A chained response is trusted only if
//     it echoes that id.
//  2. A request that is refused before any output is tried in simpler forms, and
//     later requests start with the form that worked.
//  3. The id and the transcript change together, at a completed response. Any
//     other outcome is a [*TurnError] that carries the partial reply.
//  4. A tool that ran stays on record with the input that led to it, and never
//     runs again. Every call gets exactly one output.
//  5. With a [Journal], each change is stored before it takes effect.
package session
