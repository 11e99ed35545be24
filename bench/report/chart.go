package main

import (
	"fmt"
	"strings"
)

var charted = []row{
	{"Streams", "Read all recorded streams"},
	{"Responses", "Read all recorded responses"},
	{"Request/210", "Send a request of 210 items"},
	{"ToolLoop/plain/15", "Run a conversation of 15 tool steps"},
	{"Generate/published", "Generate types and a client"},
	{"ColdBuild", "Build a one-call program"},
}

// The chart's measures, in pixels.
const (
	chartWidth = 720
	barLeft    = 120
	longestBar = 460
	lineHeight = 20
)

const chartFrame = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"
 font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="16" y="26" font-size="15">Time for each job; shorter is better. Each job has its own scale.</text>
%s</svg>
`

// chart draws a group of bars for each headline job, scaled to its slowest library.
func (r *report) chart() []byte {
	var body strings.Builder
	y := 28
	for _, c := range charted {
		j := r.find("", c.job)
		y += lineHeight + 10
		fmt.Fprintf(&body, `<text x="16" y="%d" font-weight="bold">%s</text>`+"\n", y, c.label)
		slowest := 0.0
		for _, library := range j.libraries {
			slowest = max(slowest, j.ratio(library))
		}
		for _, library := range j.libraries {
			y += lineHeight
			drawBar(&body, y, longestBar*j.ratio(library)/slowest, library, j.time(library))
		}
	}
	return fmt.Appendf(nil, chartFrame, chartWidth, y+16, body.String())
}

func drawBar(body *strings.Builder, y int, length float64, library, label string) {
	colour := "#afb8c1"
	if library == ours {
		colour = "#0969da"
	}
	fmt.Fprintf(body, `<text x="16" y="%d">%s</text>`, y, library)
	fmt.Fprintf(body, `<rect x="%d" y="%d" width="%.1f" height="14" fill="%s"/>`, barLeft, y-12, length, colour)
	fmt.Fprintf(body, `<text x="%.1f" y="%d">%s</text>`+"\n", barLeft+length+6, y, label)
}
