//go:build !race

package gen_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
)

// eventList is an EventSource of events that were made beforehand.
type eventList [][]byte

func (l *eventList) Next() ([]byte, error) {
	if len(*l) == 0 {
		return nil, io.EOF
	}
	event := (*l)[0]
	*l = (*l)[1:]
	return event, nil
}

func (*eventList) Close(bool) error { return nil }

func TestADeltaCostsLittleWhereverItsTagIs(t *testing.T) {
	const n = 10_000
	const tag = `"type":"response.output_text.delta"`
	members := `"sequence_number":%[1]d,"item_id":"msg_` + strings.Repeat("0f", 25) + `",` +
		`"output_index":0,"content_index":0,"delta":"w\n%[1]d","logprobs":[],"obfuscation":"pad%[1]dpadpad"`
	for _, format := range []string{"{" + tag + "," + members + "}", "{" + members + "," + tag + "}"} {
		source := make(eventList, n)
		for i := range source {
			source[i] = fmt.Appendf(nil, format, i)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		deltas := 0
		for event, err := range gen.NewStream(&source, nil).Events() {
			if _, ok := event.(*gen.OutputTextDeltaEvent); ok && err == nil {
				deltas++
			}
		}
		runtime.ReadMemStats(&after)
		allocs, bytes := float64(after.Mallocs-before.Mallocs)/n, (after.TotalAlloc-before.TotalAlloc)/n
		if deltas != n || allocs > 1.5 || bytes > 256 {
			t.Errorf("%d deltas, with %.2f allocations and %d bytes for each", deltas, allocs, bytes)
		}
	}
}

func TestValidateAllocatesNoMoreForALongRequest(t *testing.T) {
	var input gen.Items
	for range 200 {
		input = append(input, gen.UserMessage("Hi"), &gen.FunctionCall{CallID: "c", Name: "f", Arguments: "{}"})
	}
	req := &gen.Request{Model: "m", Input: input}
	allocs := testing.AllocsPerRun(20, func() {
		if err := req.Validate(); err != nil {
			t.Fatal(err)
		}
	})
	if allocs > 10 {
		t.Errorf("%v allocations for %d items", allocs, len(input))
	}
}

func TestAKeptEventPinsNoLargeBuffer(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	kept := make([]gen.Event, 20)
	for i := range kept {
		var err error
		const event = `{"type":"response.output_text.delta","delta":"Hi","x":[1]}`
		kept[i], err = gen.UnmarshalEvent([]byte(event + strings.Repeat(" ", 500_000)))
		if err != nil {
			t.Fatal(err)
		}
	}
	if grown := heap() - before; grown > 400_000 {
		t.Errorf("%d small events keep %d bytes alive", len(kept), grown)
	}
	runtime.KeepAlive(kept)
}

func TestAHugeStringIsCopiedOnce(t *testing.T) {
	const size = 8 << 20
	req := gen.Request{Input: gen.Items{gen.UserMessage(strings.Repeat("a", size)), gen.UserMessage("Hi")}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := req.MarshalJSON()
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > size*3/2 || err != nil {
		t.Errorf("encoding %d bytes allocated %d (%v)", size, allocated, err)
	}
}
