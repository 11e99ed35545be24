// Package overlay writes overlays. Its callers say what the Go types lack, and it finds
// the places in the document where that belongs, names the new types, and keeps to the
// rules for extensions.
package overlay

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// Base is what an overlay extends.
type Base struct {
	Doc *load.Document
	API *model.API
	// Reserved holds the names that hand-written code declares in the generated package.
	Reserved map[string]bool
}

// Plan collects the additions of one overlay. They are written in the order that they come.
type Plan struct {
	Base
	slug string

	variants, members, values []*addition
	byPlace                   map[additionKey]*addition
	left                      map[string]bool // the names that have a warning
	accepted                  []string        // for x-respgen-untyped

	// Tags holds that of each new variant, with where it came from.
	Tags []audit.Finding
	// Warnings has a line for each gap that stays without a type.
	Warnings diag.List
}

// An addition is all that one action adds to one schema.
type addition struct {
	to     *model.Type
	target target

	objects []*Object
	members []Member
	values  []string
}

type additionKey struct {
	list *[]*addition
	path string
}

// New returns an empty plan for the provider with this slug.
func New(base Base, slug string) *Plan {
	return &Plan{Base: base, slug: slug, byPlace: map[additionKey]*addition{}, left: map[string]bool{}}
}

// Slug returns that of the provider.
func (p *Plan) Slug() string { return p.slug }

// addition returns the entry of list for a target, which it adds if need be.
func (p *Plan) addition(list *[]*addition, to *model.Type, at target) *addition {
	key := additionKey{list, at.path}
	if p.byPlace[key] == nil {
		p.byPlace[key] = &addition{to: to, target: at}
		*list = append(*list, p.byPlace[key])
	}
	return p.byPlace[key]
}

// Leave notes that what a gap's name or family stands for gets no type.
// The reason reads "what is wrong; what to do".
func (p *Plan) Leave(name string, at diag.Pos, reason string) {
	if !p.left[name] {
		p.left[name] = true
		p.Warnings.Warnf(at, "%s is not declared, since %s", name, reason)
	}
}

// Accept is Leave for gaps whose values reach a typed field all the same. The overlay lists
// them, so that they do not fail an audit.
func (p *Plan) Accept(name string, at diag.Pos, reason string) {
	if !p.left[name] {
		p.accepted = append(p.accepted, name)
	}
	p.Leave(name, at, reason)
}

const noPlace = "an overlay cannot reach its schema; change the document itself"

// AddVariant adds o, which has tags as the provider sends them, to a union.
func (p *Plan) AddVariant(union *model.Type, o *Object, at diag.Pos) {
	list, found := p.variantsOf(union)
	if !found {
		for _, tag := range o.Tags {
			p.Leave(audit.Gap{Kind: audit.UnknownTag, In: union, Text: tag}.Name(), at, noPlace)
		}
		return
	}
	o.TagKey = union.Tag
	p.Tags = append(p.Tags, audit.Finding{Gap: audit.Gap{Kind: audit.UnknownTag, In: union, Text: o.Tags[0]}, First: at})
	a := p.addition(&p.variants, union, list)
	a.objects = append(a.objects, o)
}

// Owner returns the struct that stands for t where a member is added. A call and its
// output must agree on a member that the output repeats, so the call stands for both.
func (p *Plan) Owner(t *model.Type, member string) *model.Type { return p.sharers(t, member)[0] }

// sharers returns the structs that must have one type for a member, t among them.
func (p *Plan) sharers(t *model.Type, member string) []*model.Type {
	for _, call := range p.API.Calls {
		if (call.Type == t || call.Output == t) && slices.Contains(call.Repeats, member) {
			return []*model.Type{call.Type, call.Output}
		}
	}
	return []*model.Type{t}
}

// AddMember adds a member to a struct that is its [Plan.Owner]. The member is optional,
// as other providers do without it.
func (p *Plan) AddMember(owner *model.Type, m Member, at diag.Pos) {
	m.Required = false
	sharers := p.sharers(owner, m.Name)
	if len(sharers) > 1 && m.Shape.Name == "" && !m.Shape.IsAny() {
		named := *m.Shape // a union or an enum that is written twice would be two types
		named.Name, m.Shape = GoName(m.Name), &named
	}
	for _, t := range sharers {
		if schema, found := p.structOf(t); found {
			a := p.addition(&p.members, t, schema)
			a.members = append(a.members, m)
		} else {
			p.Leave(audit.Gap{Kind: audit.UnknownMember, In: t, Member: m.Name}.Name(), at, noPlace)
		}
	}
}

// AddValue adds the text of g to an enum, or to the constants of a struct's member.
func (p *Plan) AddValue(g audit.Gap, at diag.Pos) {
	schema, found := p.enumOf(g.In)
	if g.In.Kind == model.Struct {
		// The tag of a struct that is no variant gains a field, which breaks nothing. Any
		// other constant would become an enum, which is another Go type.
		if f := g.In.Field(g.Member); !f.Hidden || p.isVariant(g.In) {
			p.Leave(g.Name(), at, "other code relies on the constants of that member; read the value from the struct")
			return
		}
		schema, found = p.propertiesWith(g.In, g.Member)
		schema = schema.child(g.Member)
	}
	if !found {
		p.Leave(g.Name(), at, noPlace)
		return
	}
	if a := p.addition(&p.values, g.In, schema); !slices.Contains(a.values, g.Text) {
		a.values = append(a.values, g.Text)
	}
}

func (p *Plan) isVariant(t *model.Type) bool {
	return slices.ContainsFunc(p.API.Types, func(union *model.Type) bool {
		return slices.ContainsFunc(union.Variants, func(v *model.Variant) bool { return v.Type == t })
	})
}

var slugPattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_.-]{0,39}$`)

// CheckSlug returns an error unless slug can start both a tag and a Go name.
func CheckSlug(slug string) error {
	if !slugPattern.MatchString(slug) {
		return fmt.Errorf("-slug is %q; give the provider's short name in letters, digits and dashes, such as -slug acme", slug)
	}
	return nil
}

// BareTag returns tag without the provider's slug.
func (p *Plan) BareTag(tag string) string {
	if bare, found := strings.CutPrefix(tag, p.slug+":"); found && bare != "" {
		return bare
	}
	return tag
}
