package journal_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/session"
)

// instantModel stores its responses, and answers without a network: with a call, and then with text.
type instantModel struct{ responses int }

func (m *instantModel) RoundTrip(request *http.Request) (*http.Response, error) {
	m.responses++
	item := `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"It is noon, and the sun is out."}]}`
	if m.responses%2 == 1 {
		item = fmt.Sprintf(`{"type":"function_call","call_id":"call_%d","name":"clock","arguments":"{}"}`, m.responses)
	}
	const response = `{"id":"resp_%d","object":"response","status":"completed","store":true,` +
		`"previous_response_id":%s,"output":[%s]}`
	previous := "null"
	if m.responses > 1 {
		previous = fmt.Sprintf(`"resp_%d"`, m.responses-1)
	}
	body := io.NopCloser(strings.NewReader(fmt.Sprintf(response, m.responses, previous, item)))
	header := http.Header{"Content-Type": {"application/json"}}
	return &http.Response{StatusCode: http.StatusOK, Header: header, Body: body}, request.Body.Close()
}

// inMemory is a journal that costs next to nothing.
type inMemory struct{ records [][]byte }

func (m *inMemory) Records(context.Context) ([][]byte, error) { return m.records, nil }

func (m *inMemory) Append(_ context.Context, _ int, record []byte) error {
	m.records = append(m.records, record)
	return nil
}

func openClock(b *testing.B, j session.Journal) *session.Session {
	client, err := gen.NewClient(gen.WithBaseURL("http://127.0.0.1/v1"), gen.WithAPIKey("test"),
		gen.WithHTTPClient(&http.Client{Transport: &instantModel{}}))
	check(b, err)
	clock := session.Func("clock", "", func(context.Context, struct{}) (string, error) { return "12:00", nil })
	s, err := session.Open(b.Context(), j, client, gen.Request{Model: "m"}, session.WithTools(clock))
	check(b, err)
	return s
}

func askTheTime(b *testing.B, s *session.Session) {
	_, err := s.Send(b.Context(), gen.Text("What time is it?"))
	check(b, err)
}

// with returns a journal that holds the records. It writes them at once, as a sync for each would take minutes.
func (p place) with(b *testing.B, records [][]byte) session.Journal {
	j := p.open(b)
	check(b, j.Append(b.Context(), 0, records[0]))
	if p.Path != "" {
		var lines []byte
		for n, record := range records {
			lines = fmt.Appendf(lines, `{"n":%d,"crc":"%08x","record":%s}`+"\n", n, crc32.ChecksumIEEE(record), record)
		}
		check(b, os.WriteFile(p.Path, lines, 0o600))
	} else {
		tx, err := p.Database.Open(b).BeginTx(b.Context(), nil)
		check(b, err)
		for n := 1; n < len(records); n++ {
			_, err := tx.ExecContext(b.Context(), `INSERT INTO respgen_journal VALUES ('chat', $1, $2)`, n, records[n])
			check(b, err)
		}
		check(b, tx.Commit())
	}
	recordsOf(b, j) // as a session does before it appends
	return j
}

func BenchmarkAppend(b *testing.B) {
	record := []byte(`"` + strings.Repeat("x", 500) + `"`)
	for name, newPlace := range places {
		for _, size := range []int{1, 10_000} {
			b.Run(fmt.Sprint(name, "/after ", size), func(b *testing.B) {
				j := newPlace(b).with(b, slices.Repeat([][]byte{record}, size))
				for n := size; b.Loop(); n++ {
					check(b, j.Append(b.Context(), n, record))
				}
			})
		}
	}
}

// BenchmarkJournalledTurn times a turn of two steps, with one tool call between them.
func BenchmarkJournalledTurn(b *testing.B) {
	run := func(b *testing.B, j session.Journal) {
		s := openClock(b, j)
		for b.Loop() {
			askTheTime(b, s)
		}
		b.ReportMetric(float64(len(recordsOf(b, j))/b.N), "records/op")
	}
	b.Run("memory", func(b *testing.B) { run(b, &inMemory{}) })
	for name, newPlace := range places {
		b.Run(name, func(b *testing.B) { run(b, newPlace(b).open(b)) })
	}
}

// BenchmarkOpen times opening a conversation of such turns.
func BenchmarkOpen(b *testing.B) {
	for _, turns := range []int{1000, 10_000} {
		conversation := &inMemory{}
		s := openClock(b, conversation)
		for range turns {
			askTheTime(b, s)
		}
		for name, newPlace := range places {
			b.Run(fmt.Sprint(turns, " turns/", name), func(b *testing.B) {
				j := newPlace(b).with(b, conversation.records)
				for b.Loop() {
					openClock(b, j)
				}
			})
		}
	}
}
