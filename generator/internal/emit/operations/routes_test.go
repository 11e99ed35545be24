package operations

import (
	"os"
	"path"
	"strings"
	"testing"

	"github.com/respgen/respgen/generator/internal/model"
)

func TestPattern(t *testing.T) {
	for _, test := range []struct{ path, matches, differs string }{
		{"things", "/things", "/things/"},
		{"/things/{id}:cancel?beta=true", "/things/a:cancel", "/things/:cancel"},
		{"/things/{id}", "/things/a", "/things/a/b"},
		{`/a*[b]\`, `/a*[b]\`, `/aab\`},
		{"/a%20b/100%", "/a b/100%", "/a%20b/100%"},
	} {
		pattern := (&view{Operation: &model.Operation{Path: test.path}}).Pattern()
		for name, want := range map[string]bool{test.matches: true, test.differs: false} {
			if got, err := path.Match(pattern, name); got != want || err != nil {
				t.Errorf("%s as %s against %s: got %v, %v", test.path, pattern, name, got, err)
			}
		}
	}
}

func TestRoutesComeFromTheSpec(t *testing.T) {
	request, response := &model.Type{Kind: model.Struct, Name: "Request"}, &model.Type{Kind: model.Struct, Name: "Response"}
	api := &model.API{Server: "https://example.com/api/v2/", Operations: []*model.Operation{
		{Name: "Ask", Method: "POST", Path: `/"ask"`, Body: request, Result: response, Plain: true},
		{Name: "Drop", Method: "DELETE", Path: "/responses/{id}", Plain: true, PathParams: []*model.Field{
			{Name: "id", Wire: "id", Type: &model.Type{Kind: model.String}},
		}},
		{Name: "Count", Method: "PUT", Path: "/count", Body: request, Plain: true},
	}}
	files, err := Files(api, Options{Templates: os.DirFS("../../../../templates"), Package: "api", Server: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`const basePath = "/api/v2"`,
		`{method: "POST", pattern: "/\"ask\"", serve: (*call).createResponse, socket: true},`,
		`{method: "DELETE", pattern: "/responses/?*", serve: (*call).deleteResponse},`,
		`{method: "PUT", pattern: "/count"},`,
	} {
		if got := string(files["server/routes.go"]); !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}
