package exchange

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/respgen/respgen/gen"
)

// ErrOverflow means that a conversation is too long for the model.
var ErrOverflow = errors.New("the conversation does not fit the model's context")

// A cause is what an error is about. Providers share no codes, so it comes from one table
// of their words. Recovery works without them: a cause only names an error, or saves a request.
type cause int

// The causes. With any from aboutAnything on, another form of the request may do better.
const (
	aboutOther    cause = iota // not the form of the request: an outage, the key, the quota, a policy
	aboutOverflow              // the conversation is too long for the model
	aboutAnything              // something in the request
	aboutChain                 // previous_response_id
	aboutHistory               // an item
	aboutPattern               // a pattern in a schema
	aboutStore                 // store
	aboutInclude               // include
	aboutStream                // stream
)

// isRefusal reports whether another form of the request may do better.
func (c cause) isRefusal() bool { return c >= aboutAnything }

// known lists lower-case codes and phrases. The first row that matches decides.
var known = []struct {
	about   cause
	phrases []string
}{
	{aboutOverflow, []string{
		"context_length", "context length", "context_window", "context window", "context_size", "context size", "context limit",
		"prompt is too long", "input is too long", "messages is too long", "reduce the length of the messages",
		"maximum prompt length", "maximum model length", "max_model_len", "model token limit", "range of input length",
		"input token count", "prompt token count", "input tokens exceed", "too many tokens", "too_many_prompt_tokens",
		"exceeds the maximum allowed length", "maximum context", "token count exceeds", "must be at least 1, got -",
	}},
	{aboutOther, []string{
		"api_key", "api key", "authentication", "unauthorized", "unauthenticated", "permission_denied", "model_not_found",
		"insufficient_quota", "quota exceeded", "exceeded your current quota", "credit balance", "insufficient credit",
		"insufficient_balance", "insufficient balance", "billing_", "rate_limit", "usage_limit", "budget_exceeded",
		"content_policy", "content policy", "content_filter", "content filter", "content management policy", "usage polic",
		"policy_violation", "cyber_policy", "bio_policy", "safety system", "moderation_blocked", "was flagged",
		"data_inspection_failed",
	}},
	{aboutChain, []string{"previous_response", "previous response"}},
	{aboutInclude, []string{"encrypted content is not supported", "reasoning.encrypted_content"}},
	{aboutHistory, []string{
		"input[", "input item", "item with id", "'rs_", "encrypted", "call_id", "container", "its required", "its_reasoning",
		"no tool output", "no tool call", "vector store", "unsupported_file",
	}},
	{aboutPattern, []string{"schema conversion failed", "regex"}},
}

// longestReason is how far into an error the words that stop a recovery count. A long
// error goes on to quote the request, which may have any words in it.
const longestReason = 320

// settings are the members that a session chooses by itself. They count as whole words.
var settings = map[string]cause{"store": aboutStore, "include": aboutInclude, "stream": aboutStream, "streaming": aboutStream}

// causeOf returns what err is about.
func causeOf(err error) cause {
	e := reported(err)
	if e == nil || e.StatusCode == http.StatusTooManyRequests {
		return aboutOther
	}
	text := wordsOf(e)
	found := lookUp(text)
	if found == aboutAnything && e.StatusCode >= http.StatusBadRequest { // a gateway may name it only in the details
		found = settingIn(string(e.Body))
	}
	if found == aboutOverflow || found == aboutChain { // some gateways report these under any status
		return found
	}
	switch e.StatusCode {
	case http.StatusBadRequest, http.StatusNotFound, http.StatusGone,
		http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		return found
	}
	if inStream := e.StatusCode < http.StatusMultipleChoices; inStream && hasAny(text, "invalid_", "not_found") {
		return found
	}
	return aboutOther
}

func lookUp(text string) cause {
	for _, row := range known {
		searched := text
		if row.about == aboutOther {
			searched = text[:min(len(text), longestReason)]
		}
		if hasAny(searched, row.phrases...) {
			return row.about
		}
	}
	return settingIn(text)
}

// settingIn returns the one setting that text names, or aboutAnything.
func settingIn(text string) cause {
	named := aboutAnything
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }) {
		setting, ok := settings[word]
		if ok && named != aboutAnything && named != setting {
			return aboutAnything // an error that quotes the request names them all
		}
		if ok {
			named = setting
		}
	}
	return named
}

// reported returns the error that a server reported, or nil. A reply that is merely
// garbled is not one: its message quotes whatever the model said.
func reported(err error) *gen.APIError {
	e, ok := errors.AsType[*gen.APIError](err)
	if !ok || e.Code == gen.CodeUnexpectedReply {
		return nil
	}
	return e
}

// isLoss reports whether a chain was refused because its response is gone.
func isLoss(err error) bool {
	e := reported(err)
	return e != nil && (e.StatusCode == http.StatusNotFound || e.StatusCode == http.StatusGone ||
		hasAny(wordsOf(e), "not_found", "not found", "expired"))
}

// MarkOverflow adds [ErrOverflow] to an error that reports one.
func MarkOverflow(err error) error {
	if causeOf(err) == aboutOverflow {
		return fmt.Errorf("%w: %w", ErrOverflow, err)
	}
	return err
}

// blamesSetting reports whether err points at another part of the request than its input.
func blamesSetting(err error) bool {
	e := reported(err)
	return e != nil && e.Param != "" && !strings.HasPrefix(e.Param, "input")
}

// IsUnserved reports whether err may mean that the server has no such endpoint.
func IsUnserved(err error) bool {
	e, ok := errors.AsType[*gen.APIError](err)
	return ok && (causeOf(err).isRefusal() || e.Code == gen.CodeUnexpectedReply ||
		e.StatusCode == http.StatusMethodNotAllowed || e.StatusCode == http.StatusNotImplemented)
}

// wordsOf returns what an error says before it quotes the request, as Python's servers do.
func wordsOf(e *gen.APIError) string {
	message := e.Message
	for _, quote := range []string{"'input':", `"input":`, "input_value="} {
		message, _, _ = strings.Cut(message, quote)
	}
	return strings.ToLower(e.Type + " " + e.Code + " " + e.Param + " " + message)
}

func hasAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
