package generator_test

import (
	"fmt"
	"log"
	"os"

	"github.com/respgen/respgen/generator"
)

func ExampleGenerate() {
	out, err := os.MkdirTemp("", "gen")
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = os.RemoveAll(out) }()

	opts := generator.Options{Out: out, Package: "gen"}
	warnings, err := generator.Generate(opts)
	fmt.Println(len(warnings), err)

	opts.Providers, opts.Check = []string{"openai"}, true
	_, err = generator.Generate(opts)
	fmt.Println("stale:", err != nil)
	// Output:
	// 0 <nil>
	// stale: true
}
