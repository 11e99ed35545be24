package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	ogenCommand = "github.com/ogen-go/ogen/cmd/ogen"
	oapiCommand = "github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen"

	responsesOperations = "createResponse,getResponse,deleteResponse,cancelResponse,listInputItems"
)

func (r *report) spec(name string) string { return filepath.Join(r.specs, name) }

// timeGenerators times whole commands that write types and a client into an empty folder.
func (r *report) timeGenerators() {
	log.Print("timing generators")
	r.goIn(".", "build", "-o", r.scratch, ogenCommand, oapiCommand)
	r.goIn("..", "build", "-o", r.scratch, "./cmd/respgen")

	out, large := filepath.Join(r.scratch, "api"), r.spec("openai-2026-08-21.yaml")
	oapi := []string{"-config", "testdata/oapi-codegen.yml", "-o", filepath.Join(out, "api.go")}
	runs := []struct {
		job, tool string
		args      []string
	}{
		{"Generate/published", ours, []string{"-out", out, "-spec", r.spec("openresponses-2026-04-24.json")}},
		{"Generate/published", "oapi-codegen", slices.Concat(oapi, []string{r.spec("patched-for-oapi-codegen.json")})},
		{"Generate/published", "ogen", []string{"-target", out, r.spec("patched-for-ogen.json")}},
		{"Generate/OpenAI", ours, []string{"-out", out, "-bare", "-operations", responsesOperations, "-spec", large}},
		{"Generate/OpenAI", "oapi-codegen", slices.Concat(oapi, []string{"-include-operation-ids", responsesOperations, large})},
	}
	for range *rounds {
		for _, run := range runs {
			r.check(os.RemoveAll(out))
			_, s := r.run(command{args: append([]string{filepath.Join(r.scratch, run.tool)}, run.args...)})
			r.add("", run.job, run.tool, s)
		}
	}
}

// builtLibraries names the folders of ./programs that are timed.
var builtLibraries = []string{ours, "openai-go", "go-openai"}

// timeBuilds builds a one-call program with each library, with only the standard library cached.
func (r *report) timeBuilds() {
	log.Print("timing cold builds")
	cold := []string{"GOCACHE=" + filepath.Join(r.scratch, "cache")}
	standard, _ := r.goIn(".", "list", "-deps", "-f", "{{if .Standard}}{{.ImportPath}}{{end}}", "./programs/...")
	r.run(command{env: cold, args: append([]string{"go", "build"}, strings.Fields(standard)...)})

	build := func(name string) (sample, float64) {
		binary := filepath.Join(r.scratch, "program-"+name)
		_, s := r.run(command{env: cold, args: []string{"go", "build", "-o", binary, "./programs/" + name}})
		info, err := os.Stat(binary)
		if !r.check(err) {
			return nil, 0
		}
		return s, float64(info.Size())
	}
	_, base := build("plain")
	for _, library := range builtLibraries {
		if s, size := build(library); s != nil {
			s[addedUnit] = size - base
			r.add("", "ColdBuild", library, s)
		}
	}
}
