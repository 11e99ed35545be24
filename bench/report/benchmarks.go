package main

import (
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A benchmark is one Benchmark function in a compiled test.
type benchmark struct {
	pkg      string // as in a job
	dir      string
	binary   string
	function string
}

const (
	// packageRounds is enough for figures that are not ratios, and leaves more time for those that are.
	packageRounds = 3
	// slowBenchmark is the time from which one of those runs only once.
	slowBenchmark = 5 * time.Second
	// benchmarkTimeout keeps one function from using up the budget.
	benchmarkTimeout = 45 * time.Second
)

// peerBenchmarks compiles the benchmarks of this folder, which time respgen beside its peers.
func (r *report) peerBenchmarks() []benchmark {
	log.Print("compiling the benchmarks against peers")
	const ogenDir = "testdata/ogen"
	r.goIn(".", "tool", "ogen", "-config", ogenDir+"/ogen.yml", "-target", ogenDir, r.spec("patched-for-ogen.json"))
	var all []benchmark
	for _, dir := range []string{".", "codecs", "fantasy", ogenDir} {
		all = append(all, r.compile("", dir)...)
	}
	return all
}

// packageBenchmarks compiles every benchmark of respgen's own module that times what
// users call: those of its public packages, and the generator's on large overlays.
func (r *report) packageBenchmarks() []benchmark {
	log.Print("compiling the packages' benchmarks")
	const module = "github.com/respgen/respgen/"
	out, _ := r.goIn("..", "list", "./...")
	var all []benchmark
	for _, path := range strings.Fields(out) {
		pkg, inside := strings.CutPrefix(path, module)
		private := strings.Contains(pkg, "internal/") || strings.HasPrefix(pkg, "templates/")
		dir := filepath.Join("..", pkg)
		if inside && (!private || pkg == "generator/internal/resolve") && r.hasBenchmarks(dir) {
			all = append(all, r.compile(pkg, dir)...)
		}
	}
	return all
}

func (r *report) hasBenchmarks(dir string) bool {
	files, err := filepath.Glob(filepath.Join(dir, "*_test.go"))
	return r.check(err) && slices.ContainsFunc(files, func(file string) bool {
		source, err := os.ReadFile(file)
		return r.check(err) && strings.Contains(string(source), "\nfunc Benchmark")
	})
}

// compile builds the tests in dir, and returns their benchmarks.
func (r *report) compile(pkg, dir string) []benchmark {
	binary := filepath.Join(r.scratch, strings.ReplaceAll(dir, "/", "-")+".test")
	if _, ok := r.goIn(dir, "test", "-c", "-vet=off", "-o", binary); !ok {
		return nil
	}
	names, _ := r.run(command{dir: dir, args: []string{binary, "-test.list=^Benchmark"}})
	var benchmarks []benchmark
	for _, function := range strings.Fields(names) {
		benchmarks = append(benchmarks, benchmark{pkg, dir, binary, function})
	}
	return benchmarks
}

// runBenchmarks goes round all of them, so that drift in the machine's speed hits each library alike.
func (r *report) runBenchmarks(benchmarks []benchmark, deadline time.Time) {
	for round := 1; round <= *rounds && len(benchmarks) > 0; round++ {
		log.Printf("benchmarks, round %d", round)
		var again []benchmark
		for _, b := range benchmarks {
			if round > 1 && time.Now().After(deadline) {
				return
			}
			start := time.Now()
			r.runBenchmark(b)
			took := time.Since(start)
			if b.pkg == "" || round < packageRounds && took < slowBenchmark {
				again = append(again, b)
			}
			if round == 1 && took >= slowBenchmark {
				log.Printf("%s in %s took %.0f s", b.function, b.dir, took.Seconds())
			}
		}
		benchmarks = again
	}
}

// resultLine matches the name of a benchmark, and its values with their units.
var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)$`)

func (r *report) runBenchmark(b benchmark) {
	out, _ := r.run(command{dir: b.dir, timeout: benchmarkTimeout, args: []string{
		b.binary, "-test.run=^$", "-test.bench=^" + b.function + "$", "-test.benchmem", "-test.benchtime=" + *benchtime,
	}})
	for _, match := range resultLine.FindAllStringSubmatch(out, -1) {
		s := sample{}
		for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
			s[pair[len(pair)-1]], _ = strconv.ParseFloat(pair[0], 64) // go test has printed it
		}
		name, library := match[1], ours
		if job, last, ok := strings.CutLast(name, "/"); ok && b.pkg == "" && isLibrary(last) {
			name, library = job, last
		}
		r.add(b.pkg, name, library, s)
	}
}
