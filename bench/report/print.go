package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// table returns a row for each job and library.
func (r *report) table() string {
	var b strings.Builder
	b.WriteString("| Job | Library | Time | Against respgen | Other measures |\n|---|---|---|---|---|\n")
	for _, j := range r.jobs {
		for _, library := range j.libraries {
			var others []string
			for _, unit := range slices.Sorted(maps.Keys(j.samples[library][0])) {
				if value := j.median(library, unit); unit != "ns/op" && value != 0 {
					others = append(others, fmt.Sprintf("%.0f %s", value, unit))
				}
			}
			fmt.Fprintf(&b, "| %s | %s | %s | %.1fx | %s |\n", j.name, library, duration(j.median(library, "ns/op")), j.ratio(library), strings.Join(others, ", "))
		}
	}
	return b.String()
}

func duration(ns float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if ns < 999.5 {
			return fmt.Sprintf("%.3g %s", ns, unit)
		}
		ns /= 1000
	}
	return fmt.Sprintf("%.3g s", ns)
}

var charted = []struct{ job, title string }{
	{"Streams/all", "Read all recorded streams"},
	{"Responses/all", "Read all recorded responses"},
	{"Request/210", "Send a request of 210 items"},
	{"Generate/published", "Generate types and a client"},
	{"ColdBuild", "Build a one-call program"},
}

// chart draws a group of bars for each headline job, scaled to its slowest library.
func (r *report) chart() []byte {
	const width, left, longest, row = 720, 120, 460, 20
	var body strings.Builder
	y := 28
	for _, c := range charted {
		j := r.job(c.job)
		y += row + 10
		fmt.Fprintf(&body, `<text x="16" y="%d" font-weight="bold">%s</text>`+"\n", y, c.title)
		slowest := 0.0
		for _, library := range j.libraries {
			slowest = max(slowest, j.ratio(library))
		}
		for _, library := range j.libraries {
			y += row
			colour, label := "#0969da", duration(j.median(library, "ns/op"))
			if library != ours {
				colour, label = "#afb8c1", fmt.Sprintf("%s (%.1fx)", label, j.ratio(library))
			}
			length := longest * j.ratio(library) / slowest
			fmt.Fprintf(&body, `<text x="16" y="%d">%s</text><rect x="%d" y="%d" width="%.1f" height="14" fill="%s"/><text x="%.1f" y="%d">%s</text>`+"\n",
				y, library, left, y-12, length, colour, left+length+6, y, label)
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="16" y="26" font-size="15">Time for each job; shorter is better. Each job has its own scale.</text>
%s</svg>
`, width, y+16, body.String())
}
