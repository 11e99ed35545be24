package generator

import (
	"path/filepath"
	"slices"
	"strings"
)

// flags returns the arguments that make this run's package, for its doc.go. They are
// the same on every machine and from every working folder, or -check would fail there.
// The folder and the package's name are left out, as the package shows both.
func (r *run) flags() (flags []string) {
	add := func(flag string, values ...string) {
		for _, value := range values {
			flags = append(flags, flag, value)
		}
	}
	addList := func(flag string, values []string) {
		if len(values) > 0 {
			add(flag, strings.Join(sortedSet(values), ","))
		}
	}
	if r.Bare {
		flags = append(flags, "-bare")
	}
	if r.Spec != "" {
		add("-spec", r.portable(r.Spec))
	}
	add("-provider", sortedSet(r.Providers)...)
	for _, overlay := range r.Overlays {
		add("-overlay", r.portable(overlay))
	}
	addList("-operations", r.Operations)
	addList("-with", r.With)
	return flags
}

func sortedSet(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

// portable returns the path of a file from the root of the output's module, or only
// its name if it lies outside.
func (t *target) portable(path string) string {
	if abs, err := filepath.Abs(path); err == nil && t.moduleDir != "" {
		if inside, err := filepath.Rel(t.moduleDir, abs); err == nil && filepath.IsLocal(inside) {
			return filepath.ToSlash(inside)
		}
	}
	return filepath.Base(path)
}
