package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/respgen/respgen/gen"
)

const (
	defaultTimeout = 2 * time.Minute
	maxOutput      = 16 << 10
)

// shell runs a call's commands in order. The session fills in the output's call id.
func shell(ctx context.Context, call *gen.ShellCall) (*gen.ShellCallOutput, error) {
	timeout := defaultTimeout
	if ms := call.Action.TimeoutMs; ms != nil && *ms > 0 {
		timeout = time.Duration(*ms) * time.Millisecond
	}
	output := &gen.ShellCallOutput{}
	for _, command := range call.Action.Commands {
		result, err := execute(ctx, command, timeout)
		if err != nil {
			return nil, err
		}
		output.Output = append(output.Output, result)
	}
	return output, nil
}

func execute(ctx context.Context, line string, timeout time.Duration) (gen.ShellResult, error) {
	fmt.Printf("Running %q\n", line)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	var stdout, stderr head
	command := exec.CommandContext(ctx, "sh", "-c", line)
	command.Stdout, command.Stderr = &stdout, &stderr
	command.Env = append(os.Environ(), "OPENAI_API_KEY=") // the model has no need of it
	command.WaitDelay = time.Second                       // for a child that keeps the output open
	if err := command.Run(); command.ProcessState == nil {
		return gen.ShellResult{}, err
	}

	result := gen.ShellResult{Stdout: stdout.String(), Stderr: stderr.String(), Outcome: &gen.ShellTimeout{}}
	if ctx.Err() == nil {
		result.Outcome = &gen.ShellExit{ExitCode: command.ProcessState.ExitCode()}
	}
	return result, nil
}

// head keeps the start of what is written to it.
type head struct {
	kept    []byte
	dropped int
}

func (h *head) Write(data []byte) (int, error) {
	room := min(len(data), maxOutput-len(h.kept))
	h.kept = append(h.kept, data[:room]...)
	h.dropped += len(data) - room
	return len(data), nil
}

func (h *head) String() string {
	if h.dropped > 0 {
		return fmt.Sprintf("%s\n[%d more bytes]", h.kept, h.dropped)
	}
	return string(h.kept)
}
