package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/respgen/respgen/gen"
)

// TestMain makes the test binary the agent when it is run as one.
func TestMain(m *testing.M) {
	if os.Getenv("RESPGEN_AGENT") != "" {
		main()
	} else {
		m.Run()
	}
}

func needShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
}

// runAgent returns what the agent prints, up to the line at which it is killed, if there is one.
func runAgent(t *testing.T, folder, typed, killAt string, args ...string) string {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stdin = folder, strings.NewReader(typed)
	command.Env = append(os.Environ(), "RESPGEN_AGENT=1", "OPENAI_API_KEY=", "OPENAI_BASE_URL=")
	stdout, err := command.StdoutPipe()
	if err == nil {
		command.Stderr = command.Stdout
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		printed.WriteString(lines.Text() + "\n")
		if killAt != "" && lines.Text() == killAt {
			_ = command.Process.Kill()
		}
	}
	_ = command.Wait()
	return printed.String()
}

func TestGoesOnAfterEachKindOfStop(t *testing.T) {
	needShell(t)
	folder := t.TempDir()
	for _, c := range []struct{ typed, killAt, budget, want, notWant string }{
		{typed: "", budget: "1000", want: "waiting for approval", notWant: "Running"},
		{typed: "y\r\n", budget: "1000", want: "Running \"ls\"\nRun [\"sleep 3\"]?", notWant: `Running "sleep 3"`},
		{typed: "y\n", budget: "1000", killAt: `Running "sleep 3"`, want: `Running "sleep 3"`, notWant: `"ls"`},
		{typed: "n\n", budget: "1", want: "the budget of 1 tokens is spent", notWant: "Running"},
		{typed: "", budget: "1000", want: "taken effect", notWant: "Running"},
	} {
		got := runAgent(t, folder, c.typed, c.killAt, "-budget", c.budget)
		if !strings.Contains(got, c.want) || strings.Contains(got, c.notWant) {
			t.Fatalf("want %q and not %q in:\n%s", c.want, c.notWant, got)
		}
	}
}

func TestExecute(t *testing.T) {
	needShell(t)
	t.Setenv("OPENAI_API_KEY", "secret")
	result, err := execute(t.Context(), `printf "key=$OPENAI_API_KEY"; printf %20000s >&2; exit 3`, time.Minute)
	exit, _ := result.Outcome.(*gen.ShellExit)
	if err != nil || exit == nil || exit.ExitCode != 3 {
		t.Fatalf("got the outcome %v, %v", result.Outcome, err)
	}
	if result.Stdout != "key=" || !strings.HasSuffix(result.Stderr, "[3616 more bytes]") {
		t.Errorf("got %q and %q", result.Stdout, strings.TrimSpace(result.Stderr))
	}
	result, err = execute(t.Context(), "exec sleep 60", 100*time.Millisecond)
	if _, timedOut := result.Outcome.(*gen.ShellTimeout); err != nil || !timedOut {
		t.Errorf("got the outcome %v, %v", result.Outcome, err)
	}
}
