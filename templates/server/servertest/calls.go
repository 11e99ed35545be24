//go:build respgen

package servertest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
)

// checkCalls refuses a conversation in which a call is not followed by its output.
func checkCalls(items gen.Items) error {
	var pending []gen.ToolCall
	for _, item := range items {
		switch item := item.(type) {
		case gen.ToolCall:
			pending = append(pending, item)
		case gen.ToolCallOutput:
			if i := slices.IndexFunc(pending, item.Answers); i >= 0 {
				pending = slices.Delete(pending, i, i+1)
			}
		}
	}
	for _, call := range pending {
		if members, _ := gen.MembersOf(call); string(members["async"]) == "true" {
			continue // the model goes on without its output
		}
		kind := strings.ReplaceAll(call.GetType(), "_", " ")
		return &gen.APIError{
			StatusCode: http.StatusBadRequest, Type: "invalid_request_error", Code: "invalid_value", Param: "input",
			Message: fmt.Sprintf("No tool output found for %s %s.", kind, call.GetCallID()),
		}
	}
	return nil
}
