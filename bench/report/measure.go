package main

import (
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const responsesOperations = "createResponse,getResponse,deleteResponse,cancelResponse,listInputItems"

// timeGenerators times whole commands that write types and a client into an empty folder.
func timeGenerators(r *report, specs, scratch string, rounds int) {
	log.Print("timing generators")
	run(nil, "go", "build", "-o", scratch, "github.com/ogen-go/ogen/cmd/ogen", "github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen")
	run(nil, "go", "build", "-C", "..", "-o", scratch, "./cmd/respgen")
	out, spec := filepath.Join(scratch, "api"), func(name string) string { return filepath.Join(specs, name) }
	oapi := []string{"-config", "testdata/oapi-codegen.yml", "-o", filepath.Join(out, "api.go")}
	for range 3 * rounds {
		for _, c := range []struct {
			job, tool string
			args      []string
		}{
			{"Generate/published", ours, []string{"-out", out, "-spec", spec("openresponses-2026-04-24.json")}},
			{"Generate/published", "oapi-codegen", slices.Concat(oapi, []string{spec("patched-for-oapi-codegen.json")})},
			{"Generate/published", "ogen", []string{"-target", out, spec("patched-for-ogen.json")}},
			{"Generate/OpenAI", ours, []string{"-out", out, "-bare", "-operations", responsesOperations, "-spec", spec("openai-2026-08-21.yaml")}},
			{"Generate/OpenAI", "oapi-codegen", slices.Concat(oapi, []string{"-include-operation-ids", responsesOperations, spec("openai-2026-08-21.yaml")})},
		} {
			if err := os.RemoveAll(out); err != nil {
				log.Fatal(err)
			}
			_, s := run(nil, append([]string{filepath.Join(scratch, c.tool)}, c.args...)...)
			r.add(c.job, c.tool, s)
		}
	}
	// For the benchmark of what ogen generates.
	run(nil, filepath.Join(scratch, "ogen"), "-config", "testdata/ogen/ogen.yml", "-target", "testdata/ogen", spec("patched-for-ogen.json"))
}

var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:/(respgen|openai-go|go-openai|ogen))?(?:-\d+)?\s+\d+\s+(.*)$`)

// runBenchmarks goes round all of them, so that drift in the machine's speed hits each library alike.
func runBenchmarks(r *report, rounds int) {
	flags := []string{"-p=1", "-run=^$", "-bench=.", "-benchmem", "-benchtime=300ms"}
	for round := range rounds {
		log.Printf("benchmarks, round %d of %d", round+1, rounds)
		peers, _ := run(nil, slices.Concat([]string{"go", "test"}, flags, []string{".", "./testdata/ogen"})...)
		own, _ := run(nil, slices.Concat([]string{"go", "test", "-C", ".."}, flags, []string{"./session", "./gen/ws", "./gen/server", "./generator/internal/resolve"})...)
		proxy, _ := run(nil, slices.Concat([]string{"go", "test", "-C", "..", "-cpu=1"}, flags, []string{"./examples/proxy"})...)
		for _, match := range resultLine.FindAllStringSubmatch(peers+own+proxy, -1) {
			s := sample{}
			for pair := range slices.Chunk(strings.Fields(match[3]), 2) {
				s[pair[len(pair)-1]], _ = strconv.ParseFloat(pair[0], 64)
			}
			if match[2] == "" {
				match[2] = ours
			}
			r.add(match[1], match[2], s)
		}
	}
}

// timeBuilds builds a one-call program with each library, with only the standard library cached.
func timeBuilds(r *report, scratch string) {
	log.Print("timing cold builds")
	cold := []string{"GOCACHE=" + filepath.Join(scratch, "cache")}
	standard, _ := run(nil, "go", "list", "-deps", "-f", "{{if .Standard}}{{.ImportPath}}{{end}}", "./programs/...")
	run(cold, append([]string{"go", "build"}, strings.Fields(standard)...)...)
	build := func(name string) (sample, float64) {
		binary := filepath.Join(scratch, "program")
		_, s := run(cold, "go", "build", "-o", binary, "./programs/"+name)
		info, err := os.Stat(binary)
		if err != nil {
			log.Fatal(err)
		}
		return s, float64(info.Size())
	}
	_, base := build("plain")
	for _, library := range []string{ours, "openai-go", "go-openai"} {
		s, size := build(library)
		s["added-B"] = size - base
		r.add("ColdBuild", library, s)
	}
}
