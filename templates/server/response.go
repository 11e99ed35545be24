//go:build respgen

package server

import (
	"cmp"
	"maps"
	"time"

	"github.com/respgen/respgen/gen"
)

func now() int { return int(time.Now().Unix()) }

// newResponse returns a response in progress that repeats the request's settings,
// with the protocol's defaults for those that it left out.
func newResponse(req *gen.Request, stored bool) gen.Response {
	r := gen.Response{
		ID: newID(responsePrefix), Object: "response", CreatedAt: now(), Status: gen.ResponseStatusInProgress,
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
