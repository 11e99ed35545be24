//go:build respgen

package servertest

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

// Reply is the answer to one request. What is set is written in the order of the
// fields, and text is streamed a word at a time.
type Reply struct {
	// Reasoning is the model's raw reasoning.
	Reasoning string
	// Items holds whole items of any type. Missing ids and statuses are filled in.
	Items gen.Items
	// Text is the assistant's message.
	Text string
	// Refusal is the assistant's reason for refusing.
	Refusal string
	// Calls holds the function calls.
	Calls []Call
	// Usage is the usage to report. By default, a word counts as a token.
	Usage *gen.Usage
	// Func writes what the other fields cannot. It may also block, to hold the
	// response open.
	Func server.BackendFunc
	// Incomplete, if set, is why the response ends as incomplete, such as
	// "max_output_tokens".
	Incomplete string
	// Err fails the response. If nothing was written, or the client wants plain
	// JSON, it is an HTTP error; if not, an error event and response.failed.
	Err *gen.APIError
	// Cut drops the connection in place of ending the response.
	Cut bool
}

// Call is a call of a function.
type Call struct {
	// Name is the function's name.
	Name string
	// Arguments is the JSON of the arguments.
	Arguments string
	// ID is the call_id. By default one is made up.
	ID string
}

// backend is the server as a [server.Backend] and [server.Compactor].
type backend struct{ *Server }

func (b backend) Respond(ctx context.Context, req *gen.Request, out *server.Emitter) error {
	if err := b.accept(ctx, req.Input); err != nil {
		return err
	}
	return b.next().play(ctx, req, out)
}

// Compact takes no reply from the script.
func (b backend) Compact(ctx context.Context, req *gen.CompactRequest) (*gen.CompactedResponse, error) {
	if err := b.accept(ctx, req.Input); err != nil {
		return nil, err
	}
	items := server.InputItems(req.Input)
	return &gen.CompactedResponse{
		Output: gen.Items{&gen.Compaction{EncryptedContent: fmt.Sprintf("%d items", len(items))}},
		Usage:  gen.Usage{InputTokens: countWords(items), OutputTokens: 1},
	}, nil
}

func (s *Server) next() Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case len(s.script) > 0:
		reply := s.script[0]
		s.script = s.script[1:]
		return reply
	case s.fallback != nil:
		return *s.fallback
	}
	// No client retries this status, so the test fails at once.
	return Reply{Err: &gen.APIError{
		StatusCode: http.StatusGone, Code: "script_ended", Message: "servertest: the script has no reply left",
	}}
}

// play writes the reply. The emitter keeps its first error, so none is checked.
func (r Reply) play(ctx context.Context, req *gen.Request, out *server.Emitter) error {
	words := stream(r.Reasoning, out.Reasoning)
	for _, item := range r.Items {
		_ = out.Item(item)
	}
	words += stream(r.Text, out.Text) + stream(r.Refusal, out.Refusal)
	for _, call := range r.Calls {
		_ = out.Begin(&gen.FunctionCall{Name: call.Name, CallID: call.ID})
		words += stream(call.Arguments, out.Arguments)
	}
	usage := gen.Usage{InputTokens: countWords(server.InputItems(req.Input)), OutputTokens: words + countWords(r.Items)}
	if r.Usage != nil {
		usage = *r.Usage
	}
	_ = out.Usage(usage)
	if r.Func != nil {
		if err := r.Func(ctx, req, out); err != nil {
			return err
		}
	}
	if r.Incomplete != "" {
		_ = out.Incomplete(r.Incomplete)
	}
	switch {
	case r.Err != nil:
		return r.Err
	case r.Cut:
		return http.ErrAbortHandler
	}
	return nil
}

// stream writes text a word at a time, and returns how many there were.
func stream(text string, write func(string) error) (words int) {
	for word := range strings.SplitAfterSeq(text, " ") {
		if word != "" && write(word) == nil {
			words++
		}
	}
	return words
}

// countWords counts the words of a message's text, and of any other item's JSON.
func countWords(items gen.Items) (words int) {
	for _, item := range items {
		if message, ok := item.(*gen.Message); ok {
			words += len(strings.Fields(message.Text()))
		} else if item != nil {
			data, _ := item.MarshalJSON() // what cannot be encoded fails the response anyway
			words += len(bytes.Fields(data))
		}
	}
	return words
}
