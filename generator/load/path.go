package load

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/jsonpath/pkg/jsonpath"
	"github.com/pb33f/jsonpath/pkg/jsonpath/config"

	"github.com/respgen/respgen/generator/diag"
)

var (
	// nameStep matches a leading segment that only names a member.
	nameStep = regexp.MustCompile(`^(?:\.([A-Za-z_][\w-]*)|\['([^'\\]*)'\]|\["([^"\\]*)"\])(?:[.\[]|$)`)
	// looksUp matches what may refer to nodes above the one being queried.
	looksUp = regexp.MustCompile(`\$(?:[^A-Za-z]|$)|@[a-z]|\^`)
)

// path is a JSONPath, split after the member names that it starts with. Those
// are looked up by index: the library scans each mapping on the way, which
// would make an action for each of many schemas quadratic.
type path struct {
	node  *yaml.Node // where it is written
	names []string
	rest  *jsonpath.JSONPath // applies to the node that names lead to; may be nil
	// trail holds the leading names even where rest has to be the whole path.
	trail []string
}

// path compiles the JSONPath in n. It returns nil if n is nil or invalid.
func (d *Document) path(n *yaml.Node, problems *diag.List) *path {
	if n == nil {
		return nil
	}
	if n.Kind != yaml.ScalarNode || !strings.HasPrefix(n.Value, "$") {
		problems.Errorf(d.Pos(n), "this is not a JSONPath; write one that starts with $, such as $.components.schemas")
		return nil
	}
	whole, err := compile(n.Value)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		problems.Errorf(d.Pos(n), "invalid JSONPath %q: %s; write names with punctuation in brackets, like $.paths['/responses']", n.Value, reason)
		return nil
	}
	p, rest := &path{node: n, rest: whole}, n.Value[1:]
	for m := nameStep.FindStringSubmatch(rest); m != nil; m = nameStep.FindStringSubmatch(rest) {
		name := m[1] + m[2] + m[3]
		p.trail = append(p.trail, name)
		if m[1] != "" {
			rest = rest[len(name)+len("."):]
		} else {
			rest = rest[len(name)+len("['']"):]
		}
	}
	if rest == "" {
		p.names, p.rest = p.trail, nil
	} else if tail, err := compile("$" + rest); err == nil && !looksUp.MatchString(rest) {
		p.names, p.rest = p.trail, tail
	}
	return p
}

func compile(text string) (*jsonpath.JSONPath, error) {
	return jsonpath.NewPath(text, config.WithLazyContextTracking())
}

// follow returns the last node on the way of names, and the names left over.
func (d *Document) follow(names []string) (*yaml.Node, []string) {
	n := d.Root
	for i, name := range names {
		next := d.member(n, name)
		if next == nil {
			return n, names[i:]
		}
		n = next
	}
	return n, nil
}

// query returns the nodes that p selects.
func (d *Document) query(p *path) []*yaml.Node {
	n, left := d.follow(p.names)
	switch {
	case len(left) > 0:
		return nil
	case p.rest == nil:
		return []*yaml.Node{n}
	}
	d.sweep()
	return p.rest.Query(n)
}

// noMatch words the failure of a path that selects nothing.
func (d *Document) noMatch(p *path) string {
	const otherwise = "correct it, or mark the action " + optionalKey + ": true"
	n, left := d.follow(p.trail)
	if len(left) == 0 {
		return fmt.Sprintf("%q matches nothing; %s", p.node.Value, otherwise)
	}
	return fmt.Sprintf("%q matches nothing, as there is no %q; %s", p.node.Value, left[0], d.suggest(n, left[0], otherwise))
}
