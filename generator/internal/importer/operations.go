package importer

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/resolve"
)

// A route is an operation of the vendor's document.
type route struct{ id, method, path string }

func routesOf(doc *load.Document) (routes []route) {
	paths := load.Get(doc.Root, "paths")
	if paths == nil {
		return nil
	}
	for pair := range slices.Chunk(paths.Content, 2) {
		for _, method := range []string{"get", "put", "post", "delete", "patch"} {
			node := load.Get(pair[1], method)
			if node == nil {
				continue
			}
			r := route{id: method + " " + pair[0].Value, method: strings.ToUpper(method), path: pair[0].Value}
			if id := load.Get(node, "operationId"); id != nil {
				r.id = id.Value
			}
			routes = append(routes, r)
		}
	}
	return routes
}

// An operationPair is an operation of ours, and the vendor's for the same thing.
type operationPair struct{ ours, theirs *model.Operation }

// unexpressed matches the generator's warnings about what a model has no room for. Its
// others are about Go names and the like, which an overlay does not take over.
var unexpressed = regexp.MustCompile(`raw JSON|no effect|Validate will not check`)

// pairOperations returns the vendor's model, and its operations with ours, the main one first.
func pairOperations(api *model.API, doc *load.Document, id string) (*model.API, []operationPair, diag.List) {
	ours, problems := counterparts(api, doc, id)
	if problems.Err() != nil {
		return nil, nil, problems
	}
	vendor, more := resolve.API(doc, resolve.Options{Operations: slices.Sorted(maps.Keys(ours))})
	more = slices.DeleteFunc(more, func(p diag.Diagnostic) bool { return p.Warning && !unexpressed.MatchString(p.Message) })
	if problems = append(problems, more...); vendor == nil {
		return nil, nil, problems
	}
	var pairs []operationPair
	for _, theirs := range vendor.Operations {
		switch pair := (operationPair{ours[theirs.ID], theirs}); {
		case pair.ours == nil:
		case pair.ours != api.MainOperation():
			pairs = append(pairs, pair)
		case theirs.Body == nil && theirs.Result == nil:
			problems.Errorf(theirs.Pos,
				"%s has no JSON request or reply to import; name another operation with -operation", theirs.ID)
		default:
			pairs = slices.Insert(pairs, 0, pair)
		}
	}
	return vendor, pairs, problems
}

// counterparts returns our operations that take a body, by the id of the vendor's for the
// same thing. The main one is the operation with the given id, or else the one whose path
// ends like ours. The others are found beside it.
func counterparts(api *model.API, doc *load.Document, id string) (map[string]*model.Operation, diag.List) {
	var problems diag.List
	at := diag.Pos{File: doc.Pos(doc.Root).File}
	main := api.MainOperation()
	if main == nil {
		problems.Errorf(at, "it has no counterpart, as no operation of the spec takes a body and streams; check -spec")
		return nil, problems
	}
	routes := routesOf(doc)
	found := slices.DeleteFunc(slices.Clone(routes), func(r route) bool {
		if id != "" {
			return r.id != id
		}
		path, _, _ := strings.Cut(r.path, "?")
		return r.method != main.Method || !strings.HasSuffix(strings.TrimSuffix(path, "/"), main.Path)
	})
	slices.SortStableFunc(found, func(a, b route) int { return len(a.path) - len(b.path) })
	switch {
	case len(found) == 0 && id != "":
		var ids []string
		for _, r := range routes {
			ids = append(ids, r.id)
		}
		problems.Errorf(at, "there is no operation %q; %s", id, diag.Suggest(id, ids, "use an operationId of the document"))
	case len(found) == 0:
		problems.Errorf(at, "no path ends in %s and takes a %s; name the operation with -operation", main.Path, main.Method)
	case len(found) > 1 && found[0].path != main.Path:
		problems.Warnf(at, "several paths end in %s, and %s is imported; choose another, such as %q, with -operation",
			main.Path, found[0].path, found[1].id)
	}
	if len(found) == 0 {
		return nil, problems
	}

	ours := map[string]*model.Operation{found[0].id: main}
	prefix := strings.TrimSuffix(found[0].path, main.Path)
	for _, op := range api.Operations {
		i := slices.IndexFunc(routes, func(r route) bool { return r.method == op.Method && r.path == prefix+op.Path })
		if i >= 0 && op != main && op.Body != nil {
			ours[routes[i].id] = op
		}
	}
	return ours, problems
}
