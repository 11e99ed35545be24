package bench

import (
	"fmt"
	"net/http"
	"testing"
)

const (
	mediaJSON   = "application/json"
	mediaStream = "text/event-stream"
	anySize     = 1 << 30
)

// compare times each library on the replies. A peer that gives up on a reply is
// timed for the less that it did; "failed/op" counts those, with the recorded
// failures that every library should report.
func compare(b *testing.B, name, mediaType string, history []entry, replies ...[]byte) {
	for _, library := range libraries {
		b.Run(name+"/"+library.name, func(b *testing.B) {
			transport := &replay{mediaType: mediaType}
			c := library.open(b, &http.Client{Transport: transport}, history)
			var events, failed int
			b.ReportAllocs()
			for b.Loop() {
				events, failed = 0, 0
				for _, transport.body = range replies {
					var err error
					var n int
					if mediaType == mediaStream {
						n, err = c.stream(b.Context())
					} else {
						_, err = c.respond(b.Context())
					}
					if events += n; err != nil {
						failed++
					}
				}
			}
			b.ReportMetric(float64(events), "events/op")
			b.ReportMetric(float64(failed), "failed/op")
			b.ReportMetric(float64(transport.sent), "sent-B/op")
			if transport.sent == 0 || library.name == "respgen" && failed*10 > len(replies) {
				b.Fatalf("sent %d bytes, and %d of %d calls failed", transport.sent, failed, len(replies))
			}
		})
	}
}

func BenchmarkStreams(b *testing.B) {
	all := corpus(b, "*.sse", anySize)
	compare(b, "all", mediaStream, greeting, all...)
	compare(b, "tuned-half", mediaStream, greeting, half(all, 0)...)
	compare(b, "other-half", mediaStream, greeting, half(all, 1)...)
	compare(b, "type-last", mediaStream, greeting, each(all, streamTypeLast)...)
}

func BenchmarkResponses(b *testing.B) {
	all := corpus(b, "*.response.json", 500_000)
	compare(b, "all", mediaJSON, greeting, all...)
	compare(b, "tuned-half", mediaJSON, greeting, half(all, 0)...)
	compare(b, "other-half", mediaJSON, greeting, half(all, 1)...)
	compare(b, "type-last", mediaJSON, greeting, each(all, typeLast)...)
	compare(b, "indented", mediaJSON, greeting, each(all, indented)...)
}

func BenchmarkRequest(b *testing.B) {
	for _, n := range []int{1, 210, 2100} {
		compare(b, fmt.Sprint(n), mediaJSON, conversation(n), []byte(smallResponse))
	}
}

func BenchmarkDeltas(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		compare(b, fmt.Sprint(n), mediaStream, greeting, completed(deltas(n)))
	}
}

func BenchmarkImage(b *testing.B) {
	for _, megabytes := range []int{2, 20} {
		compare(b, fmt.Sprint(megabytes, "MB"), mediaStream, greeting, imageStream(megabytes<<20))
	}
}

func BenchmarkNestedUnions(b *testing.B) {
	compare(b, "type-first", mediaJSON, greeting, nestedFilters(6))
	compare(b, "type-last", mediaJSON, greeting, typeLast(nestedFilters(6)))
}
