//go:build respgen

package server

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"maps"
	"strings"
	"time"

	"github.com/respgen/respgen/gen"
)

// newID returns an id that cannot be guessed.
func newID(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()) }

func now() int { return int(time.Now().Unix()) }

// newResponse returns a response in progress that repeats the request's settings,
// with the protocol's defaults for those that it left out.
func newResponse(req *gen.Request, stored bool) gen.Response {
	r := gen.Response{
		ID: newID("resp"), Object: "response", CreatedAt: now(), Status: gen.ResponseStatusInProgress,
		Model:              req.Model,
		PreviousResponseID: req.PreviousResponseID,
		Instructions:       req.Instructions,
		ToolChoice:         echoToolChoice(req.ToolChoice),
		Truncation:         cmp.Or(req.Truncation, gen.TruncationDisabled),
		ParallelToolCalls:  valueOr(req.ParallelToolCalls, true),
		Text:               echoText(valueOr(req.Text, gen.TextOptions{})),
		TopP:               valueOr(req.TopP, 1),
		PresencePenalty:    valueOr(req.PresencePenalty, 0),
		FrequencyPenalty:   valueOr(req.FrequencyPenalty, 0),
		TopLogprobs:        valueOr(req.TopLogprobs, 0),
		Temperature:        valueOr(req.Temperature, 1),
		MaxOutputTokens:    req.MaxOutputTokens,
		MaxToolCalls:       req.MaxToolCalls,
		Store:              &stored,
		ServiceTier:        cmp.Or(req.ServiceTier, gen.ServiceTierDefault),
		Metadata:           map[string]string{},
		SafetyIdentifier:   req.SafetyIdentifier,
		PromptCacheKey:     req.PromptCacheKey,
	}
	maps.Copy(r.Metadata, req.Metadata)
	for _, tool := range req.Tools {
		if function, ok := tool.(*gen.FunctionTool); ok {
			echo := *function
			echo.Extra = withNulls(echo.Extra, "description", "parameters", "strict")
			tool = &echo
		}
		r.Tools = append(r.Tools, tool)
	}
	if req.Reasoning != nil {
		r.Reasoning = new(*req.Reasoning)
		r.Reasoning.Extra = withNulls(r.Reasoning.Extra, "effort", "summary")
	}
	return r
}

func echoToolChoice(choice gen.ToolChoice) gen.ToolChoice {
	switch choice := choice.(type) {
	case nil:
		return gen.ToolModeAuto
	case *gen.AllowedTools:
		echo := *choice
		echo.Mode = cmp.Or(echo.Mode, gen.ToolModeAuto)
		return &echo
	}
	return choice
}

func echoText(text gen.TextOptions) gen.TextOptions {
	echo := gen.TextOptions{Format: text.Format, Verbosity: text.Verbosity, Extra: text.Extra}
	if untagged, ok := text.Format.(*gen.UnknownFormat); ok && untagged.Type == "" {
		format := new(gen.JSONSchemaFormat) // the one that input may send without its tag
		_ = format.UnmarshalJSON(untagged.Raw)
		text.Format = format
	}
	switch format := text.Format.(type) {
	case nil:
		echo.Format = &gen.TextFormat{}
	case *gen.JSONSchemaFormat:
		echo.Format = &gen.JSONSchemaFormat{
			Name: cmp.Or(format.Name, "response"), Description: format.Description, Schema: format.Schema,
			Strict: cmp.Or(format.Strict, new(false)), Extra: withNulls(format.Extra, "description", "schema"),
		}
	}
	return echo
}

// withNulls returns a copy of extra that has the named members written as null
// if their fields are unset. Output requires members that input may leave out.
func withNulls(extra gen.Extra, names ...string) gen.Extra {
	result := gen.Extra{}
	for _, name := range names {
		result[name] = json.RawMessage("null")
	}
	maps.Copy(result, extra)
	return result
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

// membersOf returns the JSON members of a value, whatever its Go type.
func membersOf(v json.Marshaler) (gen.Extra, error) {
	data, err := v.MarshalJSON()
	if err != nil {
		return nil, err
	}
	members := gen.Extra{}
	return members, json.Unmarshal(data, &members)
}

// convert gives to the JSON of from. They then share no memory.
func convert(from json.Marshaler, to json.Unmarshaler) error {
	data, err := from.MarshalJSON()
	if err != nil {
		return err
	}
	return to.UnmarshalJSON(data)
}

// rebuild is the inverse of membersOf.
func rebuild[T any](members gen.Extra, unmarshal func([]byte) (T, error)) (T, error) {
	data, _ := json.Marshal(members) // each member has been through a codec
	return unmarshal(data)
}

func jsonOf[T ~string | ~int](v T) json.RawMessage {
	data, _ := json.Marshal(v) // text and numbers always encode
	return data
}

// textOf returns the text of a JSON string, or "" for any other value.
func textOf(raw json.RawMessage) (text string) {
	_ = json.Unmarshal(raw, &text)
	return text
}
