package calls

import (
	"encoding/json"

	"github.com/respgen/respgen/gen"
)

// completed gives an output the status "completed" if its kind requires a status and
// it has none. A tool that returned no error has done its work, and providers refuse "".
func completed(output gen.Item) gen.Item {
	if _, isFunction := output.(*gen.FunctionCallOutput); isFunction || output.GetStatus() != "" {
		return output
	}
	members, _ := gen.MembersOf(output) // it was decoded, so it encodes
	if string(members["status"]) != `""` {
		return output
	}
	members["status"] = []byte(`"completed"`)
	data, _ := json.Marshal(members)
	if filled, err := gen.UnmarshalItem(data); err == nil {
		return filled
	}
	return output
}
