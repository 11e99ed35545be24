package gen_test

import (
	"testing"

	"github.com/respgen/respgen/gen"
)

func TestWithoutCredentials(t *testing.T) {
	const (
		secret = `{"type":"mcp","authorization":"s","headers":{"K":"s"},"server_url":"https://u:s@h/mcp?key=s","name":"l"}`
		clean  = `{"type":"mcp","server_url":"https://h/mcp","name":"l"}`
		// These only look like credentials.
		function = `{"tools":[{"parameters":{"properties":{"headers":{"maximum":1.50}}}}],"input":[{"headers":{}}]}`
	)
	for data, want := range map[string]string{
		`{"tools":[` + secret + `]}`:                                `{"tools":[` + clean + `]}`,
		`[{"tools":[` + secret + `]}]`:                              `[{"tools":[` + clean + `]}]`,
		`{"response":{"output":[{"tools":[` + secret + `]}]}}`:      `{"response":{"output":[{"tools":[` + clean + `]}]}}`,
		`{"tools":[{"tools":[` + secret + `]}]}`:                    `{"tools":[{"tools":[` + clean + `]}]}`,
		`{"tools":[{"container":{"domain_secrets":[1],"id":"c"}}]}`: `{"tools":[{"container":{"id":"c"}}]}`,
		`{"tools":[{"server_url":"://s"}]}`:                         `{"tools":[{"server_url":""}]}`,
		function:                                                    function,
		`{"tools":[{"authorization":"s"`:                            "",
		`{"tools":[{"authorization":"s"]}`:                          "",
	} {
		if got := gen.WithoutCredentials([]byte(data)); string(got) != want {
			t.Errorf("%s\ngives %s\nwant  %s", data, got, want)
		}
	}
}
