package session_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// instant is a client with no server behind it. It encodes each request, as a real
// one must, and answers with reasoning and a message.
type instant struct{ session.Client }

var instantOutput = parse[gen.Items]("[" + list(encrypted, answer) + "]")

func (*instant) CreateResponse(_ context.Context, req *gen.Request, _ ...gen.Option) (*gen.Response, error) {
	_, err := req.MarshalJSON()
	return &gen.Response{
		ID: "resp", Status: gen.ResponseStatusCompleted, PreviousResponseID: req.PreviousResponseID, Output: instantOutput,
	}, err
}

func converse(turns int, store bool) *session.Session {
	s := must(session.New(&instant{}, gen.Request{Store: &store}))
	for range turns {
		must(s.Send(context.Background(), gen.Text("Tell me more.")))
	}
	return s
}

func TestATurnAllocatesNoMoreInALongConversation(t *testing.T) {
	for _, store := range []bool{true, false} {
		perTurn := func(turns int) float64 {
			s := converse(turns, store)
			return testing.AllocsPerRun(20, func() { must(s.Send(t.Context(), gen.Text("More."))) })
		}
		if short, long := perTurn(1), perTurn(200); long > short+20 {
			t.Errorf("store %v: a turn allocates %v times at first, and %v after 200", store, short, long)
		}
	}
}

func BenchmarkConversation(b *testing.B) {
	for _, mode := range []string{"chained", "replayed"} {
		for _, turns := range []int{100, 1000} {
			b.Run(fmt.Sprint(mode, "/", turns), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					converse(turns, mode == "chained")
				}
			})
		}
	}
}

func BenchmarkSave(b *testing.B) {
	s := converse(1000, true)
	b.SetBytes(int64(len(must(s.Save()))))
	for b.Loop() {
		must(s.Save())
	}
}

func BenchmarkLoad(b *testing.B) {
	data := must(converse(1000, true).Save())
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		must(session.Load(data, &instant{}, gen.Request{}))
	}
}
