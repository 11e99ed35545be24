package session

import (
	"fmt"
	"slices"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/calls"
	"github.com/respgen/respgen/session/internal/record"
)

// A task is one call of a round that the session answers.
type task struct {
	number int
	call   gen.ToolCall // as on record, so the caller's code gets copies
	run    job          // nil if the call is not valid
	output gen.Item     // once there is one
}

// A callPlan lists the tasks of a round in order. Its other calls are left to the caller.
type callPlan []*task

// planCalls decides what becomes of each open call of a response.
func (t *turn) planCalls(req *gen.Request, response *record.Block) (plan callPlan) {
	for number, place := range response.OpenCalls() {
		if call, ok := response.Items[place].(gen.ToolCall); ok {
			plan = t.planCall(plan, req, number, call)
		}
	}
	return plan
}

// planCall adds a call's task to plan, unless the call is left to the caller.
func (t *turn) planCall(plan callPlan, req *gen.Request, number int, call gen.ToolCall) callPlan {
	work := &task{number: number, call: call}
	if err := guard(func() error { return t.bind(req, work) }); err != nil {
		work.fail(err)
	} else if work.run == nil {
		return plan
	}
	return append(plan, work)
}

// bind gives a task its job, or returns the error that answers its call. It does neither
// if no handler takes the call.
func (t *turn) bind(req *gen.Request, w *task) (err error) {
	key := gen.ToolKeyOf(w.call)
	if !calls.Allows(req.ToolChoice, w.call) {
		return fmt.Errorf("the tool %q is not allowed now", key)
	}
	tool, isOffered := calls.ToolFor(req, w.call)
	function, isFunction := w.call.(*gen.FunctionCall)
	if !isOffered {
		// An item may have brought a namespace, or a tool of a kind that the session does not run.
		takesItsKind := func(h *handler) bool { return h.takes(w.call) }
		if key.Namespace == "" && (isFunction || slices.ContainsFunc(t.handlers, takesItsKind)) {
			return fmt.Errorf("there is no tool called %q", key)
		}
		return nil
	}
	if isFunction {
		if function, err = calls.WithArguments(function); err != nil {
			return err
		}
		w.call = function
	}
	if i := slices.Index(t.ownTools, tool); i >= 0 && t.handlers[i].takes(w.call) {
		w.run, err = t.handlers[i].bind(w.call)
	}
	return err
}

func (w *task) fail(err error) { w.output = calls.Failure(w.call, "Error: "+err.Error()) }

// failures returns the outputs of the calls that are not valid, as one block or none.
func (p callPlan) failures(response *record.Block) []*record.Block {
	return outputsOf(response, slices.DeleteFunc(slices.Clone(p), func(w *task) bool { return w.output == nil }))
}

// runnable returns the numbers of the calls that are valid and have no output.
func (p callPlan) runnable() (numbers []int) {
	for _, w := range p {
		if w.output == nil {
			numbers = append(numbers, w.number)
		}
	}
	return numbers
}

func outputsOf(response *record.Block, tasks []*task) []*record.Block {
	if len(tasks) == 0 {
		return nil
	}
	b := &record.Block{Kind: record.Outputs, Origin: response.Origin}
	for _, w := range tasks {
		b.Items, b.Answers = append(b.Items, w.output), append(b.Answers, w.number)
	}
	return []*record.Block{b}
}
