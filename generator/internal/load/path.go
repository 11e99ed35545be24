package load

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/jsonpath/pkg/jsonpath"
	"github.com/pb33f/jsonpath/pkg/jsonpath/config"

	"github.com/respgen/respgen/generator/diag"
)

const quotedName = `'[^'\\]*'|"[^"\\]*"`

var (
	// nameStep matches a leading segment that only names members.
	nameStep = regexp.MustCompile(`^(\.[A-Za-z_][\w-]*|\[(?:` + quotedName + `)(?: *, *(?:` + quotedName + `))*\])(?:[.\[]|$)`)
	// stepName matches each name in such a segment.
	stepName = regexp.MustCompile(quotedName + `|[\w-]+`)
	// looksUp matches what may refer to nodes above the one being queried.
	looksUp = regexp.MustCompile(`\$(?:[^A-Za-z]|$)|@[a-z]|\^`)
)

// path is a JSONPath, split after the member names that it starts with. Those
// are looked up by index, and through the wrappers of a schema. The library
// scans each mapping on the way, which would make an action for each of many
// schemas quadratic.
type path struct {
	node  *yaml.Node // where it is written
	steps [][]string
	rest  *jsonpath.JSONPath // applies to the nodes that steps lead to; may be nil
	// trail holds the leading steps even where rest has to be the whole path.
	trail [][]string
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
		problems.Errorf(d.Pos(n),
			"invalid JSONPath %q: %s; write names with punctuation in brackets, like $.paths['/responses']", n.Value, reason)
		return nil
	}
	p, rest := &path{node: n, rest: whole}, n.Value[1:]
	for m := nameStep.FindStringSubmatch(rest); m != nil; m = nameStep.FindStringSubmatch(rest) {
		p.trail, rest = append(p.trail, namesIn(m[1])), rest[len(m[1]):]
	}
	if rest == "" {
		p.steps, p.rest = p.trail, nil
	} else if tail, err := compile("$" + rest); err == nil && !looksUp.MatchString(rest) {
		p.steps, p.rest = p.trail, tail
	}
	return p
}

func compile(text string) (*jsonpath.JSONPath, error) {
	return jsonpath.NewPath(text, config.WithLazyContextTracking())
}

// namesIn returns the names that a segment selects, each once.
func namesIn(segment string) []string {
	names := stepName.FindAllString(segment, -1)
	for i, name := range names {
		if segment[0] == '[' {
			names[i] = name[1 : len(name)-1]
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A match is what a path selects in one place: the member key of holder or, if
// the path has a rest, nodes at any depth under holder.
type match struct {
	holder *yaml.Node
	key    string
	nodes  []*yaml.Node
}

// find returns what steps, and then rest, select under n.
func (d *Document) find(n *yaml.Node, steps [][]string, rest *jsonpath.JSONPath) []match {
	if len(steps) == 0 {
		nodes := []*yaml.Node{n}
		if rest != nil {
			d.sweep()
			nodes = rest.Query(n)
		}
		if len(nodes) == 0 {
			return nil
		}
		return []match{{holder: n, nodes: nodes}}
	}
	var all []match
	for _, name := range steps[0] {
		for holder, key := range d.spellings(n, name) {
			found := d.find(d.member(holder, key), steps[1:], rest)
			if len(steps) == 1 && rest == nil {
				found[0].holder, found[0].key = holder, key
			}
			all = append(all, found...)
			if found != nil { // the other spellings are only for when this one leads nowhere
				break
			}
		}
	}
	return all
}

func nodesOf(matches []match) []*yaml.Node {
	var nodes []*yaml.Node
	for _, m := range matches {
		nodes = append(nodes, m.nodes...)
	}
	return nodes
}

// sitesOf is nodesOf with the key of each node.
func sitesOf(matches []match) []site {
	var sites []site
	for _, m := range matches {
		keys := map[*yaml.Node]string{}
		if m.key == "" && m.nodes[0] != m.holder {
			collectKeys(m.holder, keys)
		}
		for _, n := range m.nodes {
			sites = append(sites, site{n, cmp.Or(m.key, keys[n])})
		}
	}
	return sites
}

// collectKeys records the key of each mapping under n. The JSONPath library returns nodes alone.
func collectKeys(n *yaml.Node, keys map[*yaml.Node]string) {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 1 && child.Kind == yaml.MappingNode {
			keys[child] = n.Content[i-1].Value
		}
		collectKeys(child, keys)
	}
}

// noMatch words the failure of a path that selects nothing.
func (d *Document) noMatch(p *path) string {
	const otherwise = "correct it, or mark the action " + optionalKey + ": true"
	n := d.Root
	for i, names := range p.trail {
		found := d.find(d.Root, p.trail[:i+1], nil)
		if found == nil {
			return fmt.Sprintf("%q matches nothing, as there is no %q; %s", p.node.Value, names[0],
				d.suggest(n, names[0], otherwise))
		}
		n = found[0].nodes[0]
	}
	return fmt.Sprintf("%q matches nothing; %s", p.node.Value, otherwise)
}
