// Package demo gives the examples a client that works with or without an account.
package demo

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/session"
)

// Client returns a client, the model to ask, and a function to call at the end.
//
// If OPENAI_API_KEY or OPENAI_BASE_URL is set, the client is a real one.
// Otherwise it talks to a scripted server, which gives the replies and then a
// stock answer. The model is OPENAI_MODEL, or else [session.DefaultModel].
func Client(replies ...servertest.Reply) (client *gen.Client, model string, stop func()) {
	model = cmp.Or(os.Getenv("OPENAI_MODEL"), session.DefaultModel)
	if strings.TrimSpace(os.Getenv("OPENAI_API_KEY")+os.Getenv("OPENAI_BASE_URL")) != "" {
		client, err := gen.NewClient()
		if err != nil {
			log.Fatal(err)
		}
		return client, model, func() {}
	}
	fmt.Fprintln(os.Stderr, "Using a scripted server, as neither OPENAI_API_KEY nor OPENAI_BASE_URL is set.")
	scripted := servertest.New(replies...)
	const stock = "This is a scripted reply. Set OPENAI_API_KEY or OPENAI_BASE_URL to talk to a model."
	scripted.SetDefault(servertest.Reply{Text: stock})
	return scripted.Client(), model, scripted.Close
}
