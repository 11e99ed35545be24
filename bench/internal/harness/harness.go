// Package harness has what the benchmarks of several packages share: the
// recordings, a transport that answers from memory, and the timing loop.
package harness

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"syscall"
	"testing"

	"github.com/respgen/respgen/internal/jsontest"
	"github.com/respgen/respgen/internal/shared"
)

// BaseURL is never dialled, as every client gets a [Replay] for its transport.
const BaseURL = "https://127.0.0.1:1/v1"

// The media types of replies.
const (
	JSON   = "application/json"
	Stream = "text/event-stream"
)

// Replay is a transport that reads each request and answers with the next of
// Bodies, starting again after the last.
type Replay struct {
	MediaType string
	Bodies    [][]byte
	Requests  int   // answered so far
	Sent      int64 // bytes, in all requests
}

// RoundTrip answers req from memory.
func (r *Replay) RoundTrip(req *http.Request) (*http.Response, error) {
	sent, err := io.Copy(io.Discard, req.Body)
	body := r.Bodies[r.Requests%len(r.Bodies)]
	r.Requests++
	r.Sent += sent
	return &http.Response{
		StatusCode: http.StatusOK, Request: req, ContentLength: -1,
		Header: http.Header{"Content-Type": {r.MediaType}},
		Body:   io.NopCloser(bytes.NewReader(body)),
	}, errors.Join(err, req.Body.Close())
}

// maxBody leaves out the one recorded response that is little but a 2 MB image.
// It would outweigh all the others, and images have a benchmark of their own.
const maxBody = 500_000

// Streams returns the recorded event streams.
func Streams(b *testing.B) [][]byte { return recordings(b, "*.sse", 1<<30) }

// Responses returns the recorded responses.
func Responses(b *testing.B) [][]byte { return recordings(b, "*.response.json", maxBody) }

// Requests returns the recorded requests.
func Requests(b *testing.B) [][]byte { return recordings(b, "*.request.json", maxBody) }

func recordings(b *testing.B, pattern string, limit int) [][]byte {
	var bodies [][]byte
	for _, path := range shared.Glob(b, "corpus/*/"+pattern) {
		if body := shared.Read(b, path); len(body) < limit {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// Events returns the JSON of each event of the streams.
func Events(streams [][]byte) [][]byte {
	var events [][]byte
	for _, stream := range streams {
		events = append(events, jsontest.Events(stream)...)
	}
	return events
}

// Halves runs a benchmark on every other body, and another on the rest. The code
// is only ever tuned on the first. The report adds the two up.
func Halves(b *testing.B, bodies [][]byte, run func(*testing.B, [][]byte)) {
	var halves [2][][]byte
	for i, body := range bodies {
		halves[i%2] = append(halves[i%2], body)
	}
	b.Run("tuned-half", func(b *testing.B) { run(b, halves[0]) })
	b.Run("other-half", func(b *testing.B) { run(b, halves[1]) })
}

// Time is the benchmark of job, after one untimed run in which a library may
// compile or cache what it needs. It also reports CPU time, which includes the
// garbage collector's and holds up better on a busy machine.
func Time(b *testing.B, job func()) {
	job()
	b.ReportAllocs()
	start := cpuTime(b)
	for b.Loop() {
		job()
	}
	b.ReportMetric(float64(cpuTime(b)-start)/float64(b.N), "cpu-ns/op")
}

func cpuTime(b *testing.B) int64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return usage.Utime.Nano() + usage.Stime.Nano()
}
