// Package resolve builds the model of a document. It works in these steps:
//
//  1. Parsing reads the keywords of each schema (schema.go, keywords.go).
//  2. Flattening undoes $ref, allOf and oneOf, and leaves a choice of leaves (choice.go,
//     combine.go).
//  3. Merging finds the leaves and the unions that must share a Go type (merge.go, class.go).
//  4. Each merged set becomes a type (types.go, structs.go, unions.go, enum.go), and each
//     schema a rule for Validate (rules.go).
//  5. Naming gives each type the name that its schema suggests (names.go), and then
//     settles the clashes (scope.go).
//
// These are its words:
//
//   - An atom is a schema for its own keywords alone, without what it refers to or lists.
//   - A leaf is one JSON type with the atoms that constrain it. Its home is the schema
//     that made it. A struct is a leaf that has properties.
//   - A choice is the leaves of which a value must satisfy one.
//   - Twins are schemas that share a Go type, such as one for input and one for output.
//   - A class is the structs, or the enums, that are one Go type.
//   - A group is the unions that are one Go type. Its family is the extensible one among
//     them, which is one that overlays add variants to.
//   - A slot is a member's name with each schema that is declared for it.
//   - A form is a variant of a union that is no struct, such as Text.
//
// So {anyOf: [{$ref: Cat}, {type: string}, {type: "null"}]} flattens to a choice that
// allows null and has two leaves: an object whose one atom is Cat, and a string. The
// choice is a group, and becomes an interface whose variants are *Cat and the form Text.
package resolve

import (
	"cmp"
	"slices"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// Options selects what goes into the model.
type Options struct {
	// Operations lists the ids of the operations wanted; empty means all.
	Operations []string
	// AllSchemas asks for every component. Otherwise a schema is left out unless
	// an operation reaches it, or an overlay defines or names it.
	AllSchemas bool
	// Aliases asks for an alias for each component that gets no type of its own.
	// Otherwise only those that the user's overlays define or name have one.
	Aliases bool
	// Unchecked asks for a warning that sums up the constraints which are never checked.
	Unchecked bool
	// Reserved holds the names that the runtime declares: "Name" in the package,
	// and "Type.Name" for a method or field.
	Reserved map[string]bool
	// Fixed lists the operations, as "METHOD /path", that hand-written code calls
	// with no parameters. Their methods take none, whatever the document declares.
	Fixed []string
	// Known lists providers that the document has without declaring them, if its server is theirs.
	Known []*model.Provider
}

// A resolver holds what the steps have found out about one document.
type resolver struct {
	doc      *load.Document
	diags    diag.List
	reserved map[string]bool

	silenceIsOpen bool // an operation that states no security takes no key

	spent       int // of the budget for leaves and members
	suggestions int

	components map[*yaml.Node]string
	shared     map[*yaml.Node]string // the names of media types and parameters among components
	schemas    []*schema             // in the order parsed
	byNode     map[*yaml.Node]*schema
	joint      map[string]*schema // by the schemas that one member must satisfy

	structs []*leaf
	groups  []*group
	adHoc   map[string]*group // by the schemas of the slot
	changed bool              // by the current round of merging

	types     []*model.Type
	forms     map[formKey]*model.Type // named lists, maps and scalars
	bodies    map[*schema]*model.Type // those of them that operations send or receive
	aliases   map[*schema]*model.Alias
	origins   map[*model.Type]origin
	typed     map[*schema]bool         // the schemas whose type is in use
	referents map[*model.Field]*schema // the component that a field refers to, or nil
	readOnly  map[*model.Field]bool    // the fields that are required too
	fallbacks []fallback
	pending   []func() // fills in types that are named already

	rules     map[string]*model.Rule
	ruleNames map[ruleKey]string
}

// API returns the model of doc. It is nil if the list holds an error.
func API(doc *load.Document, opts Options) (*model.API, diag.List) {
	r := newResolver(doc, opts.Reserved)
	r.nameShared()
	operations := r.readOperations(opts.Operations)
	roots := r.parseRoots(opts.AllSchemas)

	r.merge()
	if r.exhausted() {
		return nil, r.diags.Sorted()
	}
	r.checkExtensions()

	info := load.Get(doc.Root, "info")
	api := &model.API{Title: text(info, "title"), Release: text(info, "version"), Server: r.server(), Rules: r.rules}
	api.Client = r.client(api.Server, opts.Known)
	for _, op := range operations {
		api.Operations = append(api.Operations, r.operation(op, opts.Fixed))
	}
	for _, s := range roots {
		r.typeOf(s)
	}
	r.runPending()
	r.readCalls(api)
	r.spareReadOnly(api.Operations)
	r.declareAliases(opts.Aliases)
	boundSizes(r.types)

	api.Types = r.types
	r.settleNames(api)
	api.Aliases = r.useAliases()
	sortByName(api)
	r.assignSubjects(api)
	r.checkUnions()
	r.checkWidening()
	r.checkSlips()
	if opts.Unchecked {
		r.warnOfUnchecked(api.Operations)
	}
	r.attachFallbacks()
	if r.diags.Err() != nil {
		api = nil
	}
	return api, r.diags.Sorted()
}

func newResolver(doc *load.Document, reserved map[string]bool) *resolver {
	r := &resolver{
		doc:        doc,
		components: map[*yaml.Node]string{},
		shared:     map[*yaml.Node]string{},
		byNode:     map[*yaml.Node]*schema{},
		joint:      map[string]*schema{},
		adHoc:      map[string]*group{},
		forms:      map[formKey]*model.Type{},
		bodies:     map[*schema]*model.Type{},
		aliases:    map[*schema]*model.Alias{},
		reserved:   reserved,
		origins:    map[*model.Type]origin{},
		typed:      map[*schema]bool{},
		referents:  map[*model.Field]*schema{},
		readOnly:   map[*model.Field]bool{},
		rules:      map[string]*model.Rule{},
		ruleNames:  map[ruleKey]string{},
	}
	for name, node := range members(r.schemasNode()) {
		r.components[node] = name.Value
	}
	return r
}

func (r *resolver) schemasNode() *yaml.Node {
	return load.Get(load.Get(r.doc.Root, "components"), "schemas")
}

// parseRoots returns the components that get a type even if no operation uses them:
// all of them, or else those that an overlay defines or names.
func (r *resolver) parseRoots(all bool) (roots []*schema) {
	for _, node := range members(r.schemasNode()) {
		if all || r.fromOverlay(node) || r.fromOverlay(load.Get(node, keyName)) {
			roots = append(roots, r.parse(node))
		}
	}
	return roots
}

// sortByName puts the parts of api in an order that the document's does not change.
func sortByName(api *model.API) {
	slices.SortFunc(api.Types, func(a, b *model.Type) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(api.Calls, func(a, b *model.Call) int { return cmp.Compare(a.Type.Name, b.Type.Name) })
	slices.SortFunc(api.Operations, func(a, b *model.Operation) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) // one that only streams may share a name
	})
	for _, t := range api.Types {
		structs := t.Variants // which come before the other forms
		if i := slices.IndexFunc(structs, func(v *model.Variant) bool { return v.Type.Kind != model.Struct }); i >= 0 {
			structs = structs[:i]
		}
		slices.SortFunc(structs, func(a, b *model.Variant) int { return cmp.Compare(a.Type.Name, b.Type.Name) })
	}
}

// runPending fills in the types that are declared. That is put off so that types can contain each other.
func (r *resolver) runPending() {
	for i := 0; i < len(r.pending); i++ { // which grows
		r.pending[i]()
	}
	r.pending = nil
}

// overlayAt returns 0 for a place in the spec, and n for one in the nth overlay.
func overlayAt(pos diag.Pos) int { return pos.Layer }

// isUsers reports whether pos is in an overlay of the user's.
func isUsers(pos diag.Pos) bool { return overlayAt(pos) > 0 && !pos.BuiltIn() }

// isComponent reports whether s is one of components.schemas.
func (r *resolver) isComponent(s *schema) bool { return r.components[s.node] != "" && s.owner == nil }

func (r *resolver) overlayOf(n *yaml.Node) int { return overlayAt(r.doc.Pos(n)) }

func (r *resolver) fromOverlay(n *yaml.Node) bool { return n != nil && r.overlayOf(n) > 0 }
