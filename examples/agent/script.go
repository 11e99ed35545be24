package main

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/servertest"
)

// commands is what the scripted model runs. The second leaves time to kill the agent.
var commands = []string{"ls", "sleep 3", "echo done"}

// script returns the replies of the model that stands in when there is no account.
func script() []servertest.Reply {
	return slices.Repeat([]servertest.Reply{{Func: nextStep}}, len(commands)+1)
}

// nextStep goes by the request alone, as the scripted server starts afresh with each run.
func nextStep(_ context.Context, request *gen.Request, out *server.Emitter) error {
	var results []string
	items, _ := request.Input.(gen.Items)
	for _, item := range items {
		switch item := item.(type) {
		case *gen.Message:
			results = nil
		case *gen.ShellCallOutput:
			results = append(results, strings.TrimSpace(item.Output[0].Stdout+item.Output[0].Stderr))
		}
	}
	if len(results) >= len(commands) {
		return out.Text("The commands gave:\n" + strings.Join(results, "\n"))
	}
	action := gen.ShellAction{Commands: []string{commands[len(results)]}}
	return out.Item(&gen.ShellCall{CallID: "call_" + rand.Text(), Action: action})
}
