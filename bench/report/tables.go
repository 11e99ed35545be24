package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A table compares respgen with its peers. Its title is a heading of docs/performance.md.
type table struct {
	title string
	peers []string
	rows  []row
}

type row struct{ job, label string }

// halves returns the rows for a job on all the recordings and on each half of them.
func halves(job, label string) []row {
	return []row{
		{job, label},
		{job + "/tuned-half", "– the half that was tuned on"},
		{job + "/other-half", "– the other half"},
	}
}

var comparisons = []table{
	{"Through the client", []string{"openai-go", "go-openai"}, slices.Concat(
		halves("Streams", "Recorded streams"),
		[]row{{"Streams/type-last", "– with every `type` last"}},
		halves("Responses", "Recorded responses"),
		[]row{
			{"Responses/type-last", "– with every `type` last"},
			{"Responses/indented", "– indented"},
			{"Request/1", "A request of 1 item"},
			{"Request/210", "A request of 210 items"},
			{"Request/2100", "A request of 2,100 items"},
			{"Deltas/10000", "10,000 text deltas"},
			{"Deltas/100000", "100,000 text deltas"},
			{"Image/2MB", "An image event of 2 MB"},
			{"Image/20MB", "An image event of 20 MB"},
			{"NestedUnions/type-first", "Unions nested 7 deep"},
			{"NestedUnions/type-last", "– with every `type` last"},
		},
	)},
	{"The tool loop", []string{"fantasy"}, []row{
		{"ToolLoop/plain/1", "A new conversation with 20 tools, streamed: 1 tool step"},
		{"ToolLoop/echoed/1", "– from a server that echoes the tools"},
		{"ToolLoop/plain/15", "The same with 15 steps"},
		{"ToolLoop/echoed/15", "– from a server that echoes the tools"},
		{"Start/New", "`New` with 20 tools that were made before"},
		{"Start/Load", "`Load` with the same"},
	}},
	{"The codecs alone", []string{"sonic", "goccy", "sonic-bare", "goccy-bare"}, slices.Concat(
		halves("Decode/events", "`UnmarshalEvent` of recorded events"),
		halves("Decode/responses", "`UnmarshalJSON` of recorded responses"),
		halves("Decode/requests", "`UnmarshalJSON` of recorded requests"),
		halves("Encode/events", "`MarshalJSON` of recorded events"),
		halves("Encode/responses", "`MarshalJSON` of recorded responses"),
		halves("Encode/requests", "`MarshalJSON` of recorded requests"),
	)},
	{"", []string{"ogen"}, []row{{"DecodeDelta", "`UnmarshalEvent` of one text delta"}}},
	{"Validate", []string{"decoding"}, slices.Concat(
		halves("Validate/requests", "Recorded requests"),
		halves("Validate/responses", "Recorded responses that are valid"),
		halves("Validate/events", "Recorded events that are valid"),
	)},
	{"Generating and building", []string{"oapi-codegen", "ogen"}, []row{
		{"Generate/published", "Types and a client from the published document"},
		{"Generate/OpenAI", "Five operations from OpenAI's 3 MB document"},
	}},
	{"", []string{"openai-go", "go-openai"}, []row{{"ColdBuild", "Cold build of a one-call program"}}},
}

// isLibrary reports whether name, the last part of a benchmark's, has a column.
func isLibrary(name string) bool {
	return name == ours || slices.ContainsFunc(comparisons, func(t table) bool { return slices.Contains(t.peers, name) })
}

// tables returns all the figures as Markdown.
func (r *report) tables() string {
	var b strings.Builder
	for _, t := range comparisons {
		if t.title != "" {
			fmt.Fprintf(&b, "## %s\n\n", t.title)
		}
		writeTable(&b, append([]string{"Job", ours}, t.peers...), r.comparisonRows(t))
	}
	b.WriteString("## Sessions, servers and commands\n\n")
	writeTable(&b, []string{"Package", "Benchmark", "Time", "Allocations", "Also"}, r.packageRows())
	return b.String()
}

func writeTable(b *strings.Builder, head []string, rows [][]string) {
	fmt.Fprintf(b, "| %s |\n|%s\n", strings.Join(head, " | "), strings.Repeat("---|", len(head)))
	for _, cells := range rows {
		fmt.Fprintf(b, "| %s |\n", strings.Join(cells, " | "))
	}
	b.WriteString("\n")
}

func (r *report) comparisonRows(t table) (rows [][]string) {
	for _, row := range t.rows {
		j := r.find("", row.job)
		if j.samples[ours] == nil {
			continue
		}
		cells := []string{row.label, j.cell(ours)}
		for _, peer := range t.peers {
			cells = append(cells, j.cell(peer))
		}
		rows = append(rows, cells)
	}
	return rows
}

// cell returns a library's time, with its ratio to ours and what a command needed.
func (j *job) cell(library string) string {
	if j.samples[library] == nil {
		return ""
	}
	text := j.time(library)
	if peak := j.median(library, peakUnit); peak > 0 {
		text += ", " + size(peak) + " of memory"
	}
	if added := j.median(library, addedUnit); added > 0 {
		text += ", adds " + size(added) + " to the binary"
	}
	return text
}

func (j *job) time(library string) string {
	text := duration(j.median(library, timeUnit))
	switch ratio := j.ratio(library); {
	case library == ours:
		return text
	case ratio < 2:
		return fmt.Sprintf("%s (%.2fx)", text, ratio)
	default:
		return fmt.Sprintf("%s (%.1fx)", text, ratio)
	}
}

// packageRows returns a row for each benchmark of respgen's own module.
func (r *report) packageRows() (rows [][]string) {
	for _, j := range r.jobs {
		if j.pkg == "" {
			continue
		}
		var others []string
		for _, unit := range slices.Sorted(maps.Keys(j.samples[ours][0])) {
			if unit != timeUnit && unit != allocsUnit && unit != bytesUnit {
				others = append(others, figure(j.median(ours, unit))+" "+unit)
			}
		}
		allocations := fmt.Sprintf("%.0f, of %s", j.median(ours, allocsUnit), size(j.median(ours, bytesUnit)))
		cells := []string{"`" + j.pkg + "`", "`" + j.name + "`", j.time(ours), allocations, strings.Join(others, ", ")}
		rows = append(rows, cells)
	}
	return rows
}

func duration(ns float64) string { return scaled(ns, "ns", "µs", "ms", "s") }

func size(bytes float64) string { return scaled(bytes, "B", "KB", "MB", "GB") }

// scaled writes n in the first of units that needs at most three digits. Each is a thousand of the last.
func scaled(n float64, units ...string) string {
	for ; n >= 999.5 && len(units) > 1; units = units[1:] {
		n /= 1000
	}
	return figure(n) + " " + units[0]
}

// figure writes n with three significant digits, or as a whole number if it has more.
func figure(n float64) string {
	if n >= 999.5 {
		return fmt.Sprintf("%.0f", n)
	}
	return fmt.Sprintf("%.3g", n)
}
