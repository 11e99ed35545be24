// Agent is a small coding agent. It runs shell commands in the current folder, each
// with your approval, and keeps a journal, so it goes on where it was if you kill it.
//
//	go run ./examples/agent [-journal agent.jsonl] [-budget 200000] [-yes] [task]
//
// If the journal has an unfinished task, it finishes that. A command that had started is
// never run again. One that you gave no answer for is asked about again.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/respgen/respgen/examples/internal/demo"
	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
	"github.com/respgen/respgen/session/journal"
)

var (
	path    = flag.String("journal", "agent.jsonl", "the `path` of the conversation's journal")
	budget  = flag.Int("budget", 200_000, "the `tokens` that one run may spend")
	yes     = flag.Bool("yes", false, "run every command without asking")
	answers = bufio.NewScanner(os.Stdin)
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(context.Background(), strings.Join(flag.Args(), " ")); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, task string) error {
	// In a program of your own, this is gen.NewClient().
	client, model, stop := demo.Client(script()...)
	defer stop()

	template := gen.Request{Model: model, Instructions: "You are a coding agent. Use the shell, then say what you did."}
	s, err := session.Open(ctx, journal.File(*path), client, template,
		session.WithTools(session.Handle(&gen.ShellTool{}, shell)),
		session.WithApproval(approve),
		session.WithStepHook(keepToBudget),
		session.WithCompaction(100_000),
		session.WithMaxSteps(100))
	if err != nil {
		return err
	}

	// A turn that an earlier run left unfinished comes first.
	reply, err := s.Continue(ctx)
	if errors.Is(err, session.ErrSettled) {
		reply, err = s.Send(ctx, gen.Text(cmp.Or(task, "What is in this folder?")))
	} else if task != "" {
		fmt.Println("This run went on with the journal's unfinished task. Give the new one again when that is done.")
	}
	if err != nil {
		return err
	}
	if len(reply.Pending) > 0 {
		fmt.Println("A command is waiting for approval. Run the agent again to answer.")
		return nil
	}
	fmt.Printf("%s\n[%v]\n", reply.Text, s.Usage())
	return nil
}

func approve(_ context.Context, call *gen.ShellCall) error {
	if *yes {
		return nil
	}
	// Quoted, a command cannot hide a part of itself with the terminal's control characters.
	fmt.Printf("Run %q? [y/N]\n", call.Action.Commands)
	if !answers.Scan() {
		return session.ErrDefer
	}
	if answer := strings.ToLower(strings.TrimSpace(answers.Text())); answer != "y" && answer != "yes" {
		return errors.New("the user said no")
	}
	return nil
}

func keepToBudget(_ context.Context, step *session.Step) error {
	if step.Usage.TotalTokens > *budget {
		return fmt.Errorf("the budget of %d tokens is spent; run the agent again to go on", *budget)
	}
	return nil
}
