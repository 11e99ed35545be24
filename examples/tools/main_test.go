package main

import (
	"strings"
	"testing"
)

func TestRunsOffline(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OPENAI_BASE_URL", "")
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	const want = `call: get_weather {"city":"Oslo"}
call: get_weather {"city":"Lisbon"}
call: book_flight {"city":"Lisbon"}
output: {"celsius":12,"sky":"rain"}
output: {"celsius":24,"sky":"clear"}
output: Error: the call was refused: the user books their own flights
Lisbon is warmer, but I am not allowed to book the flight.
`
	if out.String() != want {
		t.Errorf("printed %q, want %q", out.String(), want)
	}
}
