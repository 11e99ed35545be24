// Roundtrip decodes and encodes each line of bodies.txt, which has a type's name and its JSON.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/app/gen"
)

func main() {
	bodies, err := os.ReadFile("bodies.txt")
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(string(bodies)) {
		name, body, _ := strings.Cut(line, " ")
		v, err := decode(name, []byte(body))
		if err != nil {
			log.Fatal(err)
		}
		again, err := json.Marshal(v)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s\n", again)
	}
}

func decode(name string, body []byte) (any, error) {
	if name == "Event" {
		return gen.UnmarshalEvent(body)
	}
	v := map[string]any{
		"Request": new(gen.Request), "Response": new(gen.Response),
		"CompactRequest": new(gen.CompactRequest), "CompactedResponse": new(gen.CompactedResponse),
	}[name]
	return v, json.Unmarshal(body, v)
}
