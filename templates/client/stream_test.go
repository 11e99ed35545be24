package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

// pieces gives at most size bytes at a time.
type pieces struct {
	io.Reader
	size int
}

func (p pieces) Read(b []byte) (int, error) { return p.Reader.Read(b[:min(len(b), p.size)]) }

func readData(source io.Reader) (events []string) {
	r := sseReader{source: source, sizeLimit: defaultSizeLimit}
	defer r.release()
	for event, err := r.next(); err == nil; event, err = r.next() {
		events = append(events, string(event.data))
	}
	return events
}

var framings = map[string][]string{
	"data: a\n\ndata:b\n\n":                         {"a", "b"},
	"data: a\r\n\r\ndata: b\r\rdata: c\n\r":         {"a", "b", "c"},
	"data: a\r\ndata: b\r\n\r\n":                    {"a\nb"},
	"data:  a \n: c\ndata\nid: 1\ndata: b\n\n":      {" a \n\nb"},
	byteOrderMark + "data: a\n\n":                   {"a"},
	"\n" + byteOrderMark + "data: a\n\n":            nil,
	":\n\nretry: 3000\n\nevent: x\n\nData: a\n\n":   nil,
	"data\n\ndata:\n\n":                             {"", ""},
	"data: a\n\ndata: b\n":                          {"a", "b"},
	"data: a\n\ndata: b":                            {"a", "b"},
	"other: x\ndata: a:b\n\n\n\ndata : c\n\ndata:d": {"a:b", "d"},
}

func TestReaderFollowsTheStandard(t *testing.T) {
	for input, want := range framings {
		for size := 1; size <= len(input); size++ {
			if got := readData(iotest.DataErrReader(pieces{strings.NewReader(input), size})); !slices.Equal(got, want) {
				t.Fatalf("%q in pieces of %d: got %q", input, size, got)
			}
		}
	}
}

var lineEnd = regexp.MustCompile("\r\n|\r|\n")

// plainReading is the standard's algorithm, with no thought for speed.
func plainReading(input string) (events []string) {
	var data []string
	for _, line := range append(lineEnd.Split(strings.TrimPrefix(input, byteOrderMark), -1), "") {
		if name, value, _ := strings.Cut(line, ":"); name == "data" {
			data = append(data, strings.TrimPrefix(value, " "))
		} else if line == "" && data != nil {
			events, data = append(events, strings.Join(data, "\n")), nil
		}
	}
	return events
}

func FuzzReader(f *testing.F) {
	for input := range framings {
		f.Add(input, uint16(2))
	}
	f.Add(strings.Repeat("data: "+strings.Repeat("x", 5000)+"\r\n: c\n", 9), uint16(777))
	f.Fuzz(func(t *testing.T, input string, size uint16) {
		if got, want := readData(pieces{strings.NewReader(input), int(size) + 1}), plainReading(input); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestLongLineInSmallPieces(t *testing.T) {
	line := strings.Repeat("x", 20<<20)
	got := readData(pieces{strings.NewReader("data: a\ndata: " + line + "\n\ndata: b\n\n"), 256})
	if !slices.Equal(got, []string{"a\n" + line, "b"}) {
		t.Errorf("got %d events", len(got))
	}
	if buffer := takeBuffer(); cap(buffer.data) > maxPooledBuffer {
		t.Errorf("a buffer of %d bytes was pooled", cap(buffer.data))
	}
}

func TestStreamEndings(t *testing.T) {
	for body, want := range map[string][2]string{
		": hi\n\ndata:\n\ndata:  \n\ndata: 1\n\n":                {"1", ""},
		"data: 1\n\ndata: [DONE]\n\ndata: 2\n\n":                 {"1", ""},
		"data: 1\n\ndata: {\"error\":null}":                      {`1 {"error":null}`, ""},
		"data: 1\n\ndata: {\"a\":":                               {"1", ErrTruncated.Error()},
		"data: {\"a\":\n\ndata: 2\n\n":                           {"", "not the JSON expected"},
		"data: {\"error\":\"No.\"}\n\ndata: 2\n\n":               {`{"error":"No."} 2`, "API error: No."},
		"data: 1\n\nevent: error\ndata: Overloaded\n\n":          {"1", "API error: Overloaded"},
		"data: 1\n\nerror: {\"message\":\"No.\"}\n\n":            {"1", "API error: No."},
		"data: 1\n\n{\"error\":{\"message\":\"No.\"}}":           {"1", "API error: No."},
		": wait\n\n{\n \"error\": {\n\n \"message\":\"No.\"}\n}": {"", "API error: No."},
		"<html>\nLog in\n</html>":                                {"", "not an event stream: <html> Log in </html>"},
		`{"id":"1"}`:                                             {"", `not an event stream: {"id":"1"}`},
	} {
		got, err := collect(open(t.Context(), mustClient(t, always(200, body).option())))
		if got != want[0] || (err == nil) != (want[1] == "") || err != nil && !mentions(err, want[1]) {
			t.Errorf("%q: got %q, %v", body, got, err)
		}
	}
}

func TestErrorEventEndsAStreamThatStaysOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, err := collect(open(t.Context(), mustClient(t, paced(0, "data: {\"error\":\"No.\"}\n\n").option())))
		if !mentions(err, "No.") || time.Since(start) != afterErrorWait {
			t.Errorf("after %v: %v", time.Since(start), err)
		}
	})
}

func TestLeavingFreesTheConnection(t *testing.T) {
	for _, how := range []string{"close", "close while reading", "cancel", "cancel while reading"} {
		left := make(chan struct{})
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "data: 1\n\n")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
			close(left)
		}))
		ctx, leave := context.WithCancel(t.Context())
		defer leave()
		stream, err := open(ctx, mustClient(t, WithBaseURL(server.URL), WithHTTPClient(server.Client())))
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(how, "close") {
			leave = func() { _ = stream.Close() }
		}
		if strings.HasSuffix(how, "reading") {
			time.AfterFunc(5*time.Millisecond, leave)
		} else {
			leave()
			<-left
		}
		if _, err := collect(stream, nil); !errors.Is(err, context.Canceled) || stream.Close() != nil {
			t.Errorf("%s: got %v", how, err)
		}
		<-left
		server.Close()
	}
}

func TestFinishedStreamsShareAConnection(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "data: [DONE]\n\n", strings.Repeat("\n", 2*firstBufferSize))
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	c := mustClient(t, WithBaseURL(server.URL), WithHTTPClient(server.Client()))
	const calls = 10
	for range calls {
		if _, err := collect(open(t.Context(), c)); err != nil {
			t.Fatal(err)
		}
	}
	// A busy machine may miss the short wait for a body's end now and then.
	if n := connections.Load(); n > calls/2 {
		t.Errorf("%d connections", n)
	}
}

// skim reads a stream of n events without decoding them.
func skim(tb testing.TB, n int) func() {
	tb.Helper()
	body := bytes.Repeat([]byte("event: delta\ndata: \""+strings.Repeat("x", 200)+"\"\n\n"), n)
	c := mustClient(tb, transport(func(*http.Request) (*http.Response, error) {
		return reply(200, bytes.NewReader(body)), nil
	}).option())
	return func() {
		stream, err := callStream(tb.Context(), c, &operation{method: "GET"}, nil, func([]byte) (int, error) { return 0, nil })
		for err == nil {
			_, _, err = stream.next()
		}
		if !isEnd(err) {
			tb.Fatal(err)
		}
	}
}

func TestEventsCostNoAllocation(t *testing.T) {
	if few, many := testing.AllocsPerRun(10, skim(t, 1)), testing.AllocsPerRun(10, skim(t, 5000)); many > few+5 {
		t.Errorf("%v allocations for one event, %v for 5000", few, many)
	}
}

func BenchmarkHundredEvents(b *testing.B) {
	read := skim(b, 100)
	b.ReportAllocs()
	for b.Loop() {
		read()
	}
}
