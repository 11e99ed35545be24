package journal_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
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
	const response = `{"id":"resp_%d","object":"response","status":"completed","store":true,"previous_response_id":%s,"output":[%s]}`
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
		for name, newPlace := range places {
			b.Run(fmt.Sprint(turns, " turns/", name), func(b *testing.B) {
				j := newPlace(b).open(b)
				s := openClock(b, j)
				for range turns {
					askTheTime(b, s)
				}
				for b.Loop() {
					openClock(b, j)
				}
			})
		}
	}
}
