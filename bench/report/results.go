package main

import (
	"slices"
	"strings"
)

// ours is the name of the library that the others are compared with.
const ours = "respgen"

// Units, as Go's benchmarks name them.
const (
	timeUnit   = "ns/op"
	allocsUnit = "allocs/op"
	bytesUnit  = "B/op"
	peakUnit   = "peak-B"
	addedUnit  = "added-B"
)

// A sample holds values by unit.
type sample map[string]float64

// A job is one task, with the samples of each library that did it.
type job struct {
	pkg       string // for a benchmark of respgen's own module, its package
	name      string
	libraries []string
	samples   map[string][]sample
}

// A report lists jobs in the order in which they first ran.
type report struct {
	specs, scratch string // folders
	jobs           []*job
	failures       int
}

// find returns a job, which has no samples if it did not run.
func (r *report) find(pkg, name string) *job {
	if i := slices.IndexFunc(r.jobs, func(j *job) bool { return j.pkg == pkg && j.name == name }); i >= 0 {
		return r.jobs[i]
	}
	return &job{pkg: pkg, name: name, samples: map[string][]sample{}}
}

func (r *report) add(pkg, name, library string, s sample) {
	if s == nil {
		return
	}
	j := r.find(pkg, name)
	if j.libraries == nil {
		r.jobs = append(r.jobs, j)
	}
	if j.samples[library] == nil {
		j.libraries = append(j.libraries, library)
	}
	j.samples[library] = append(j.samples[library], s)
}

// addUpHalves makes a job for all the recordings from each pair of jobs for half of them.
func (r *report) addUpHalves() {
	for _, tuned := range r.jobs {
		name, isHalf := strings.CutSuffix(tuned.name, "/tuned-half")
		if !isHalf {
			continue
		}
		other := r.find(tuned.pkg, name+"/other-half")
		for _, library := range other.libraries {
			sum := sample{}
			for unit := range other.samples[library][0] {
				sum[unit] = tuned.median(library, unit) + other.median(library, unit)
			}
			r.add(tuned.pkg, name, library, sum)
		}
	}
}

// median returns zero if the library has no such measurement.
func (j *job) median(library, unit string) float64 {
	var values []float64
	for _, s := range j.samples[library] {
		values = append(values, s[unit])
	}
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// ratio says how many times as long library takes as we do.
func (j *job) ratio(library string) float64 {
	return j.median(library, timeUnit) / j.median(ours, timeUnit)
}
