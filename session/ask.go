package session

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session/internal/partial"
	"github.com/respgen/respgen/session/internal/schema"
)

// Ask takes a turn as [Session.Send] does, and has the model answer with a T. The
// schema is inferred as [Func] describes; a T that is not a struct travels in an
// object's "value". An answer that does not follow the schema is not committed,
// and the cause of the error is [ErrSchema].
func Ask[T any](ctx context.Context, s *Session, input gen.Input, edits ...Edit) (T, *Reply, error) {
	q := newQuestion[T](s, input, edits)
	return q.result(q.turn.run(ctx))
}

// AnswerStream is an [Ask] whose answer arrives in pieces. The turn runs while it is
// read, so there is nothing to close. One goroutine at a time may use it.
type AnswerStream[T any] struct {
	question *question[T]
	stream   *Stream
}

// AskStream is [Ask] with the value so far after each piece of the answer.
func AskStream[T any](ctx context.Context, s *Session, input gen.Input, edits ...Edit) *AnswerStream[T] {
	q := newQuestion[T](s, input, edits)
	return &AnswerStream[T]{question: q, stream: newStream(ctx, q.turn)}
}

// OnOutput is [Stream.OnOutput].
func (a *AnswerStream[T]) OnOutput(show func(call gen.ToolCall, output gen.Item)) {
	a.stream.OnOutput(show)
}

// Partials takes the turn and yields the value so far, and then the error if it fails.
// Only the last value has been checked against the schema. The caller may keep the
// values, but must not change them before the loop ends, as they share their finished
// parts. Leaving the loop early cancels what is left of the turn.
func (a *AnswerStream[T]) Partials() iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if a.stream.take == nil && a.stream.err == nil {
			return // the turn is over
		}
		var last *T
		var read func(piece string) (T, bool) // for the message that is arriving
		var isCommentary bool
		for event, err := range a.stream.Events() {
			if err != nil {
				break // Answer returns it too
			}
			switch event := event.(type) {
			case *gen.OutputItemAddedEvent:
				message, ok := event.Item.(*gen.Message)
				if ok {
					read, isCommentary = nil, message.Phase == gen.PhaseCommentary
				}
			case *gen.OutputItemDoneEvent:
				if _, ok := event.Item.(*gen.Message); ok {
					read, isCommentary = nil, false
				}
			case *gen.ResponseCompletedEvent:
				read, isCommentary = nil, false
			case *gen.OutputTextDeltaEvent:
				if read == nil {
					read = a.question.newReader()
				}
				if value, ok := read(event.Delta); ok && !isCommentary {
					if last = &value; !yield(value, nil) {
						return
					}
				}
			}
		}
		if value, _, err := a.Answer(); err != nil || last == nil || !reflect.DeepEqual(*last, value) {
			yield(value, err)
		}
	}
}

// Answer returns what [Ask] would. If the values were not read, it takes the turn first.
func (a *AnswerStream[T]) Answer() (T, *Reply, error) { return a.question.result(a.stream.Reply()) }

// A question is a turn whose answer is a T.
type question[T any] struct {
	turn    *turn
	isBoxed bool
	value   T
}

// A box carries a value that is not an object, as providers want one.
type box[T any] struct {
	Value T `json:"value"`
}

func newQuestion[T any](s *Session, input gen.Input, edits []Edit) *question[T] {
	q := &question[T]{turn: s.newTurn(input, edits)}
	wanted, err := schema.For[T]()
	if err == nil && !wanted.IsStruct() {
		q.isBoxed = true
		wanted, err = schema.For[box[T]]()
	}
	if err != nil {
		q.turn.invalid = err
		return q
	}
	format := &gen.JSONSchemaFormat{Name: "answer", Schema: wanted.JSON, Strict: new(wanted.Strict)}
	q.turn.answer = &answerCheck{format: format, schema: wanted, decode: q.decode}
	return q
}

func (q *question[T]) decode(data []byte) error {
	var decoded box[T]
	var target any = &decoded.Value
	if q.isBoxed {
		target = &decoded
	}
	err := json.Unmarshal(data, target)
	q.value = decoded.Value
	return err
}

// newReader returns a function that takes the pieces of one message.
func (q *question[T]) newReader() func(piece string) (T, bool) {
	if !q.isBoxed {
		return partial.New[T]().Add
	}
	decoder := partial.New[box[T]]()
	return func(piece string) (T, bool) {
		boxed, ok := decoder.Add(piece)
		return boxed.Value, ok
	}
}

func (q *question[T]) result(reply *Reply, err error) (T, *Reply, error) {
	if err == nil && len(reply.Pending) > 0 {
		err = &TurnError{Err: fmt.Errorf("%w: calls wait for their outputs", ErrUnsettled), Reply: reply, Kept: true}
	}
	if err != nil {
		return *new(T), reply, err
	}
	return q.value, reply, nil
}
