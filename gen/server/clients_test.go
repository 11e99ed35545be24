package server_test

// These tests run real clients, which .ci/clients installs in $RESPGEN_CLIENTS.

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

func installedClients(t *testing.T) string {
	dir := os.Getenv("RESPGEN_CLIENTS")
	if dir == "" {
		t.Skip("RESPGEN_CLIENTS is not set")
	}
	return dir
}

// runClient runs a program with home as its only configuration, and returns its output.
// Whatever it tries to reach beyond loopback goes to a proxy that fails the test.
func runClient(t *testing.T, home, program string, args ...string) string {
	trap := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the client tried to reach %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = home, time.Second
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "CODEX_HOME=" + home, "TEST_KEY=key",
		"HTTP_PROXY=" + trap.URL, "HTTPS_PROXY=" + trap.URL, "ALL_PROXY=" + trap.URL, "NO_PROXY=127.0.0.1",
	}
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// sdkBackend has the two models that openai.mjs expects.
type sdkBackend struct{ counting }

func (b sdkBackend) Respond(ctx context.Context, req *gen.Request, out *server.Emitter) error {
	if req.Model == "endless" {
		return make(waiting).Respond(ctx, req, out)
	}
	return b.counting.Respond(ctx, req, out)
}

func TestOpenAINode(t *testing.T) {
	installed := installedClients(t)
	script, _ := filepath.Abs("testdata/clients/openai.mjs")
	url := listen(t, newHandler(sdkBackend{}, server.Options{})).URL + "/v1"
	if output := runClient(t, t.TempDir(), "node", script, installed, url); !strings.Contains(output, "all passed") {
		t.Error(output)
	}
}

const codexConfig = `model = "scripted"
model_provider = "loopback"
check_for_update_on_startup = false

[analytics]
enabled = false

[feedback]
enabled = false

[features]
plugins = false
apps = false

[model_providers.loopback]
name = "Loopback"
base_url = "%s/v1"
env_key = "TEST_KEY"
supports_websockets = %t
request_max_retries = 0
stream_max_retries = 0
`

// multiply has Codex run a command twice, and then answers with what that printed.
func multiply(_ context.Context, req *gen.Request, out *server.Emitter) error {
	var results []string
	for _, item := range server.InputItems(req.Input) {
		if output, ok := item.(*gen.FunctionCallOutput); ok {
			text, _ := output.Output.(gen.Text)
			_, printed, _ := strings.CutLast(strings.TrimSpace(string(text)), "\n")
			results = append(results, printed)
		}
	}
	_ = out.Usage(gen.Usage{InputTokens: 10, OutputTokens: 5})
	if len(results) == 2 {
		return out.Text("The results are " + strings.Join(results, " and "))
	}
	_ = out.Summary("I need the shell.")
	return out.Call("exec_command", fmt.Sprintf(`{"cmd":"echo $((7 * %d))"}`, 6+len(results)))
}

func TestCodex(t *testing.T) {
	codex := filepath.Join(installedClients(t), "node_modules", ".bin", "codex")
	for name, test := range map[string]struct {
		clientSocket, serverSocket bool
		want                       string // a pattern for the requests
	}{
		"HTTP":             {false, true, "POST, POST, POST"},
		"WebSocket is off": {true, false, "POST, POST, POST"},
		// The first request is usually a warm-up, but Codex does not depend on one.
		"WebSocket": {true, true, "GET(, GET chained)?, GET chained, GET chained"},
	} {
		t.Run(name, func(t *testing.T) {
			var (
				mu       sync.Mutex
				requests []string
			)
			admit := func(r *http.Request, req *gen.Request) error {
				mu.Lock()
				defer mu.Unlock()
				request := r.Method
				if req.PreviousResponseID != "" {
					request += " chained"
				}
				requests = append(requests, request)
				return nil
			}
			s := listen(t, newHandler(server.BackendFunc(multiply), server.Options{WebSocket: test.serverSocket, Admit: admit}))
			home := t.TempDir()
			config := fmt.Appendf(nil, codexConfig, s.URL, test.clientSocket)
			if err := os.WriteFile(filepath.Join(home, "config.toml"), config, 0o600); err != nil {
				t.Fatal(err)
			}
			output := runClient(t, home, codex, "exec", "--skip-git-repo-check", "--sandbox", "read-only", "Multiply.")
			mu.Lock()
			defer mu.Unlock()
			got := strings.Join(requests, ", ")
			if !regexp.MustCompile("^"+test.want+"$").MatchString(got) || !strings.Contains(output, "The results are 42 and 49") {
				t.Errorf("the requests were %s, want %s\n%s", got, test.want, output)
			}
		})
	}
}
