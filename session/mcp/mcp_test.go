package mcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/session"
	"github.com/respgen/respgen/session/mcp"
)

// TestMain makes the test binary an MCP server when it is run as one.
func TestMain(m *testing.M) {
	if os.Getenv("RESPGEN_MCP_SERVER") == "" {
		m.Run()
	} else if err := newServer().Run(context.Background(), &sdk.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

var longName = strings.Repeat("long", 20)

func newServer() *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "test"}, &sdk.ServerOptions{PageSize: 3})
	anything := json.RawMessage(`{"type":"object"}`)
	for _, name := range []string{"files.read", "files/read", "files_read", "3d.view", longName + "1", longName + "2"} {
		server.AddTool(&sdk.Tool{Name: name, InputSchema: anything},
			func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
				text := request.Params.Name + " " + string(request.Params.Arguments)
				return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}, nil
			})
	}
	// The arguments of "return" are the result to return.
	server.AddTool(&sdk.Tool{Name: "return", InputSchema: anything},
		func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			var result sdk.CallToolResult
			return &result, json.Unmarshal(request.Params.Arguments, &result)
		})
	server.AddTool(&sdk.Tool{Name: "refuse", InputSchema: anything},
		func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "not today"}
		})
	server.AddTool(&sdk.Tool{Name: "crash", InputSchema: anything},
		func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			os.Exit(1)
			return nil, nil
		})
	const lists = `{"type":"object","additionalProperties":{"type":["array","null"],"prefixItems":[true]}}`
	server.AddTool(&sdk.Tool{Name: "lists", InputSchema: json.RawMessage(lists)}, nil)
	type search struct {
		Query  string `json:"query"`
		Limit  int    `json:"limit,omitzero"`
		Filter any    `json:"filter,omitzero"`
	}
	sdk.AddTool(server, &sdk.Tool{Name: "search", Description: "Finds things."},
		func(_ context.Context, _ *sdk.CallToolRequest, args search) (*sdk.CallToolResult, search, error) {
			if args.Query == "" {
				return nil, args, errors.New("nothing to find")
			}
			return nil, args, nil
		})
	return server
}

func connect(t *testing.T, prefix string) []session.Tool {
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), "RESPGEN_MCP_SERVER=1")
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	server, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: command}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	tools, err := mcp.Tools(t.Context(), server, prefix)
	if err != nil {
		t.Fatal(err)
	}
	return tools
}

// outputOf has a model call a tool, and returns the JSON of the output that it then reads.
func outputOf(t *testing.T, tools []session.Tool, name, arguments string) string {
	t.Helper()
	model := servertest.New(
		servertest.Reply{Calls: []servertest.Call{{Name: name, Arguments: arguments}}},
		servertest.Reply{Text: "Done."})
	defer model.Close()
	s, err := session.New(model.Client(), gen.Request{Model: "m"}, session.WithTools(tools...))
	if err == nil {
		_, err = s.Send(t.Context(), gen.Text("Go."))
	}
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(model.Requests()[1].Input[2].(*gen.FunctionCallOutput).Output)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEachNameIsAcceptedAndReachesItsTool(t *testing.T) {
	tools := connect(t, "")
	for name, want := range map[string]string{
		"files_read":                "files_read",
		"files_read_db2d8d79":       "files.read",
		"files_read_e64da4c9":       "files/read",
		"_3d_view":                  "3d.view",
		longName[:55] + "_5b963b48": longName + "1",
		longName[:55] + "_c29f6af2": longName + "2",
	} {
		if got := outputOf(t, tools, name, `{}`); got != `"`+want+` {}"` {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if got := outputOf(t, connect(t, "disk."), "disk_3d_view", `{}`); got != `"3d.view {}"` {
		t.Errorf("with a prefix: got %s", got)
	}
}

func TestDefinitions(t *testing.T) {
	tools := connect(t, "")
	for name, want := range map[string]string{
		"lists":  `{"items":{"description":"Any JSON value."},"prefixItems":[{"description":"Any JSON value."}]`,
		"crash":  `{"properties":{},"type":"object"}`,
		"search": `"filter":{"description":"Any JSON value."},"limit":{"type":"integer"}`,
	} {
		i := slices.IndexFunc(tools, func(tool session.Tool) bool { return tool.Definition.Name == name })
		if got := string(tools[i].Definition.Parameters); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestResults(t *testing.T) {
	const (
		text  = `{"type":"text","text":"a"}`
		image = `{"type":"image","mimeType":"image/png","data":"iVBORw=="}`
	)
	content := func(parts ...string) string { return `{"content":[` + strings.Join(parts, ",") + `]}` }
	resource := func(members string) string { return content(`{"type":"resource","resource":{` + members + `}}`) }
	tools := connect(t, "")
	for _, c := range []struct{ name, arguments, want string }{
		{"files_read", `{"n":12345678901234567890}`, `12345678901234567890`},
		{"search", `{"query":"tea"}`, `"{\"query\":\"tea\"}"`},
		{"search", `{"query":"tea","limit":null}`, `"{\"query\":\"tea\"}"`},
		{"search", `{"query":""}`, `"Error: nothing to find"`},
		{"search", `{}`, `invalid arguments`},
		{"return", content(), `""`},
		{"return", content(text, text), `"a\na"`},
		{"return", content(text, image), `"image_url":"data:image/png;base64,iVBORw=="`},
		{"return", `{"content":[],"structuredContent":{"n":1}}`, `"{\"n\":1}"`},
		{"return", `{"content":[],"isError":true}`, `"Error: the tool failed, and gave no reason"`},
		{"return", `{"content":[` + image + `],"isError":true}`, `"Error: the tool failed."},{`},
		{"return", content(`{"type":"audio","mimeType":"audio/wav","data":"AAA="}`), `[audio: 2 bytes of audio/wav, which`},
		{"return", content(`{"type":"resource_link","uri":"file:///a","name":"Notes"}`), `"[A link to file:///a: Notes]"`},
		{"return", resource(`"uri":"file:///a","text":"b"`), `"[file:///a]\nb"`},
		{"return", resource(`"uri":"file:///a","mimeType":"application/pdf","blob":"JVBERg=="`), `"filename":"a.pdf"`},
		{"refuse", `{}`, `"Error: calling \"tools/call\": not today"`},
		{"crash", `{}`, `may or may not have taken effect`},
	} {
		if got := outputOf(t, tools, c.name, c.arguments); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want %s", c.name, c.arguments, got, c.want)
		}
	}
}
