package ws_test

import (
	"context"
	"fmt"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/gen/ws"
	"github.com/respgen/respgen/session"
)

// A turn continues from the last one on the socket, though nothing is stored.
func Example() {
	server := servertest.New(servertest.Reply{Text: "Oslo."}, servertest.Reply{Text: "About 700,000."})
	defer server.Close()

	ctx := context.Background()
	conn, err := ws.Dial(ctx, server.Client())
	if err != nil {
		fmt.Println(err)
		return
	}
	defer conn.Close()

	req := &gen.Request{Model: session.DefaultModel, Store: new(false)}
	for _, question := range []string{"What is Norway's capital?", "How many live there?"} {
		req.Input = gen.Text(question)
		resp, err := conn.CreateResponse(ctx, req)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(resp.OutputText(), conn.Remembers(resp.ID))
		req.PreviousResponseID = resp.ID
	}
	// Output:
	// Oslo. true
	// About 700,000. true
}
