package session_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

func TestConversationsSurviveRandomFaults(t *testing.T) {
	var kept, resent int
	for seed := range uint64(400) {
		o := newOrdeal(t, seed)
		o.converse()
		if o.verify(); t.Failed() {
			t.Fatalf("with seed %d, on a server that %s", seed, o.sv.habit)
		}
		kept, resent = kept+o.kept, resent+o.resent
	}
	if kept < 120 || resent < 120 {
		t.Errorf("the faults are too rare: %d turns were continued and %d sent again", kept, resent)
	}
}

// An ordeal is one conversation whose requests, tools and reader fail at random.
type ordeal struct {
	t        *testing.T
	rng      *rand.Rand
	sv       *server
	s        *session.Session
	template gen.Request
	tools    session.Option
	cancel   func()
	calm     bool

	inputs       []string // those that were committed
	kept, resent int
	lastID       int
	mu           sync.Mutex
	runs         map[string]int
}

type payment struct {
	ID     string
	Cancel bool
}

func newOrdeal(t *testing.T, seed uint64) *ordeal {
	o := &ordeal{t: t, rng: rand.New(rand.NewPCG(seed, 1)), runs: map[string]int{}}
	habits := []habit{keeps, keeps, neverKeeps, refuses, ignores, lies, noInstruction}
	o.sv = &server{habit: habits[o.rng.IntN(len(habits))], model: o.model, intercept: o.intercept, pipe: o.pipe}
	o.template = gen.Request{Instructions: "Pay.", Store: new(!o.oneIn(5))}
	o.tools = session.WithTools(session.Func("pay", "", func(_ context.Context, p payment) (string, error) {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.runs[p.ID]++; p.Cancel {
			o.cancel()
		}
		return "paid", nil
	}))
	o.s = o.sv.start(t, o.template, o.tools, session.WithMaxParallel(2))
	return o
}

func (o *ordeal) oneIn(n int) bool { return !o.calm && o.rng.IntN(n) == 0 }

func (o *ordeal) model([]object) string {
	items := []string{encrypted, says("ok")}
	for len(items) < 5 && o.oneIn(2) {
		o.lastID++
		id := fmt.Sprint("c", o.lastID)
		items = append(items, calls(id, "pay", text(payment{id, o.oneIn(8)})))
	}
	return list(items...)
}

func (o *ordeal) intercept(_ *http.Request, r seen) *http.Response {
	if r.previous() == "" || o.sv.stored[r.previous()] != nil {
		equal(o.t, "pairing of calls", unpaired(r.context), "")
	}
	switch {
	case o.oneIn(12):
		return errorReply(500+o.rng.IntN(4), "", "down")
	case o.oneIn(20):
		o.cancel()
	case o.oneIn(10):
		clear(o.sv.stored)
	}
	return nil
}

func (o *ordeal) pipe(body []byte) io.Reader {
	if !o.oneIn(8) {
		return bytes.NewReader(body)
	}
	end := []error{io.EOF, io.ErrUnexpectedEOF}[o.rng.IntN(2)]
	return io.MultiReader(bytes.NewReader(body[:o.rng.IntN(len(body))]), iotest.ErrReader(end))
}

func (o *ordeal) converse() {
	for i := range 3 {
		words := fmt.Sprint("turn", i)
		for input := gen.Input(gen.Text(words)); ; {
			err := o.send(input)
			e, _ := errors.AsType[*session.TurnError](err)
			if input != nil && (err == nil || e.Kept) {
				o.inputs, input = append(o.inputs, words), nil
			}
			if o.oneIn(10) {
				o.s = must(session.Load(must(o.s.Save()), o.sv.client(o.t), o.template, o.tools))
			}
			if err == nil || o.oneIn(6) { // the user may also give up, and say something else
				break
			}
			if e.Kept {
				o.kept++
			} else {
				o.resent++
			}
		}
	}
	o.calm, o.inputs = true, append(o.inputs, "last")
	say(o.t, o.s, "last")
}

func (o *ordeal) send(input gen.Input) error {
	ctx, cancel := context.WithCancel(o.t.Context())
	defer cancel()
	if o.cancel = cancel; o.oneIn(2) {
		_, err := o.s.Send(ctx, input)
		return err
	}
	stream := o.s.SendStream(ctx, input)
	for _, err := range stream.Events() {
		if err != nil || o.oneIn(60) {
			break
		}
	}
	_, err := stream.Reply()
	return err
}

func (o *ordeal) verify() {
	context := o.sv.last().context
	equal(o.t, "what the model read", outline(context)+" | reasoning | ok", transcriptOf(o.s))
	var inputs []string
	paid := map[string]int{}
	for _, item := range context {
		if item["role"] == "user" {
			inputs = append(inputs, textOf(item))
		} else if item["output"] == "paid" {
			paid[fmt.Sprint(item["call_id"])]++
		}
	}
	equal(o.t, "committed inputs", strings.Join(inputs, " "), strings.Join(o.inputs, " "))
	equal(o.t, "results on record", paid, o.runs)
	for id, runs := range o.runs {
		equal(o.t, "runs of "+id, runs, 1)
	}
}
