package bench

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/respgen/respgen/bench/internal/harness"
)

// compare times each library on the replies. A peer that gives up on a reply is
// timed for the less that it did; "failed/op" counts those, with the recorded
// failures that every library should report.
func compare(b *testing.B, mediaType string, history []entry, replies ...[]byte) {
	for _, library := range libraries {
		b.Run(library.name, func(b *testing.B) {
			transport := &harness.Replay{MediaType: mediaType, Bodies: replies}
			c := library.open(b, &http.Client{Transport: transport}, history)
			var events, failed int
			harness.Time(b, func() { events, failed = c.callAll(b.Context(), transport) })
			b.ReportMetric(float64(events), "events/op")
			b.ReportMetric(float64(failed), "failed/op")
			if transport.Sent == 0 || library.name == "respgen" && failed*10 > len(replies) {
				b.Fatalf("sent %d bytes, and %d of %d calls failed", transport.Sent, failed, len(replies))
			}
		})
	}
}

// callAll makes a call for each reply of the transport.
func (c caller) callAll(ctx context.Context, transport *harness.Replay) (events, failed int) {
	for i := range transport.Bodies {
		transport.Requests = i
		var err error
		if transport.MediaType == harness.Stream {
			var n int
			n, err = c.stream(ctx)
			events += n
		} else {
			_, err = c.respond(ctx)
		}
		if err != nil {
			failed++
		}
	}
	return events, failed
}

func BenchmarkStreams(b *testing.B) {
	all := harness.Streams(b)
	run := func(b *testing.B, streams [][]byte) { compare(b, harness.Stream, greeting, streams...) }
	harness.Halves(b, all, run)
	b.Run("type-last", func(b *testing.B) { run(b, each(all, streamTypeLast)) })
}

func BenchmarkResponses(b *testing.B) {
	all := harness.Responses(b)
	run := func(b *testing.B, responses [][]byte) { compare(b, harness.JSON, greeting, responses...) }
	harness.Halves(b, all, run)
	b.Run("type-last", func(b *testing.B) { run(b, each(all, typeLast)) })
	b.Run("indented", func(b *testing.B) { run(b, each(all, indented)) })
}

func BenchmarkRequest(b *testing.B) {
	for _, n := range []int{1, 210, 2100} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { compare(b, harness.JSON, conversation(n), []byte(smallResponse)) })
	}
}

func BenchmarkDeltas(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { compare(b, harness.Stream, greeting, completed(deltas(n))) })
	}
}

func BenchmarkImage(b *testing.B) {
	for _, megabytes := range []int{2, 20} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			compare(b, harness.Stream, greeting, imageStream(megabytes<<20))
		})
	}
}

func BenchmarkNestedUnions(b *testing.B) {
	b.Run("type-first", func(b *testing.B) { compare(b, harness.JSON, greeting, nestedFilters(6)) })
	b.Run("type-last", func(b *testing.B) { compare(b, harness.JSON, greeting, typeLast(nestedFilters(6))) })
}
