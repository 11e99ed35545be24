package resolve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// An origin says where the name of a type or an alias came from.
type origin struct {
	// naming is not set for a type that has no schema of its own: a list of a union,
	// a form of one, or its Unknown variant.
	naming
	// union is the one that such a type was made for. It is nil if several share the type.
	union *model.Type
	// forBuiltIn is set if it was made for a union that a built-in overlay names.
	forBuiltIn bool
}

// helperPrefixes start the unexported names that come with a union.
var helperPrefixes = []string{"decode", "new", "unionOf"}

// kindWords end the name of an inline type that cannot have the one that it wants.
var kindWords = map[model.Kind]string{
	model.Struct: "Object", model.Map: "Object", model.Unknown: "Object", model.Union: "Union", model.List: "List",
}

// settleNames makes every name in api unique in its scope.
func (r *resolver) settleNames(api *model.API) {
	p := &packageClaims{
		resolver: r, ofType: map[*model.Type]*claim{}, ofSchema: map[*schema]*claim{}, methods: map[*schema]*claim{},
	}
	for op, method := range r.settleOperations(api.Operations) {
		p.addOperation(op, method)
	}
	for s, alias := range r.aliases {
		p.addNamed(&alias.Name, r.nameOf(s), "Type")
	}
	for _, t := range api.Types {
		if o := r.origins[t]; o.schema != nil {
			p.ofType[t] = p.addNamed(&t.Name, o.naming, cmp.Or(kindWords[t.Kind], "Value"))
		}
	}
	for _, t := range api.Types {
		if o := r.origins[t]; o.schema == nil {
			p.ofType[t] = p.addMade(t, o)
		}
		if t.Kind == model.Union {
			p.ofType[t].takes = func(name string) []string { return []string{name, "Unmarshal" + name} }
		}
		p.addConstants(t)
	}
	p.rankOwnTypes(api.Types)
	options := map[string]bool{}
	for _, provider := range api.Client.Providers {
		options["With"+provider.Name] = true
	}
	sc := scope{resolver: r, isReserved: func(name string) bool { return r.reserved[name] || options[name] }}
	sc.settle(p.claims)

	r.chooseStems(api.Types)
	r.settleMembers(api)
}

// packageClaims collects the claims to names at the top level of the package.
type packageClaims struct {
	*resolver
	claims []*claim
	ofType map[*model.Type]*claim
	// ofSchema holds the claim on whose name the names within a schema are built.
	ofSchema map[*schema]*claim
	// methods holds the claim of the operation that an inline body or parameter is named after.
	methods map[*schema]*claim
}

func (p *packageClaims) add(c *claim) *claim {
	p.claims = append(p.claims, c)
	return c
}

// builtOn returns name, which starts with or holds what base wanted, with what base got.
func builtOn(base *claim, name string) string {
	return strings.Replace(name, base.wanted, *base.name, 1)
}

// addOperation claims the name of op's parameters, and ties the names of its inline
// types to that of its method.
func (p *packageClaims) addOperation(op *model.Operation, method *claim) {
	for _, t := range typesOf(op) {
		if s := p.origins[t].schema; s != nil && !p.isComponent(s.root()) && strings.HasPrefix(s.root().name, method.wanted) {
			p.methods[s.root()] = method
		}
	}
	if op.ParamsName == "" {
		return
	}
	c := p.add(&claim{
		name: &op.ParamsName, what: "the struct of parameters of " + method.what, pos: op.Pos,
		rank: rank{overlay: method.rank.overlay, standing: standMade}, suffixes: []string{"Object"},
		update: func(string) string { return withKeyword(keyName)("NewName") },
	})
	c.rebuild = func() string { return builtOn(method, c.wanted) }
}

// typesOf returns the named types in the signatures of op.
func typesOf(op *model.Operation) []*model.Type {
	all := &model.Type{Fields: slices.Concat(op.PathParams, op.Query, op.Header)}
	for _, t := range []*model.Type{op.Body, op.Result, op.Event} {
		all.Fields = append(all.Fields, &model.Field{Type: t})
	}
	return uses(all)
}

// addNamed claims the name that a schema gives a type or an alias.
func (p *packageClaims) addNamed(name *string, n naming, kindWord string) *claim {
	s := n.schema
	c := p.add(&claim{
		name: name, what: s.subject(), pos: n.pos, schema: s,
		rank: p.rankOf(n), suffixes: []string{kindWord}, update: withKeyword(keyTypeName),
	})
	isOwn := n.name == p.nameOf(s).name // and not that of a variant or a form, which adds to it
	if !isOwn {
		c.rank.standing, c.rank.detail = standInline, s.depth()+1
	}
	if p.isComponent(s) && s.typeName == "" {
		c.update = withKeyword(keyName)
	}
	if p.isComponent(s) && isOwn {
		c.suffixes = []string{"Schema", kindWord}
	}
	if c.rank.standing == standInline {
		c.rebuild = func() string { return p.rebuild(c) }
	}
	return c
}

func (p *packageClaims) rankOf(n naming) rank {
	s := n.schema
	var rk rank
	if !s.pos.BuiltIn() {
		rk.overlay = overlayAt(s.pos)
	}
	switch {
	case n.isBuiltIn():
		rk.standing = standBuiltIn
	case n.isChosen():
		rk.standing = standChosen
	case p.isComponent(s) && s.name == n.name:
		rk.standing = standDeclared
	case p.isComponent(s): // such as user_role, which gives way to UserRole
		rk.standing, rk.detail = standDeclared, 1
	default:
		rk.standing, rk.detail = standInline, s.depth()
	}
	return rk
}

// rankOwnTypes finds, for each schema, the claim that the names within it are built on.
// A schema can be both a union and one of its variants, such as an enum of strings
// and numbers. Then the union keeps the name, and the variant counts as inline.
func (p *packageClaims) rankOwnTypes(types []*model.Type) {
	owners := p.ofSchema
	for _, t := range types {
		if c := p.ofType[t]; t.Kind == model.Union && t.Name == p.nameOf(c.schema).name {
			owners[c.schema] = c
		}
	}
	for _, c := range p.claims {
		if c.schema == nil || *c.name != p.nameOf(c.schema).name {
			continue
		}
		if owner := owners[c.schema]; owner == nil {
			owners[c.schema] = c
		} else if owner != c {
			c.rank.standing, c.rank.detail = standInline, c.schema.depth()+1
			c.suffixes = c.suffixes[len(c.suffixes)-1:]
			c.rebuild = func() string { return p.rebuild(c) }
		}
	}
}

// rebuild returns the name of an inline type, built on the final name of the nearest
// schema around it that has a type. So one clash gives one warning, not one for each member.
func (p *packageClaims) rebuild(c *claim) string {
	for s := c.schema; s != nil; s = s.parent {
		if base := p.ofSchema[s]; base != nil && base != c && strings.HasPrefix(c.wanted, base.wanted) {
			return builtOn(base, c.wanted)
		}
	}
	if method := p.methods[c.schema.root()]; method != nil {
		return builtOn(method, c.wanted)
	}
	return c.wanted
}

// addMade claims the name of a type that has no schema of its own.
func (p *packageClaims) addMade(t *model.Type, o origin) *claim {
	c := p.add(&claim{
		name: &t.Name, what: "a form that unions share",
		rank: rank{standing: standMade}, suffixes: []string{cmp.Or(kindWords[t.Kind], "Value")},
	})
	if o.forBuiltIn {
		c.rank = rank{standing: standBuiltIn, detail: 1}
	}
	if union := p.ofType[o.union]; union != nil {
		c.what, c.pos = "a type made for "+union.what, union.pos
		c.schema, c.rank.overlay = union.schema, union.rank.overlay
		c.rebuild = func() string { return builtOn(union, c.wanted) }
	}
	return c
}

// addConstants claims the names of the values of t.
func (p *packageClaims) addConstants(t *model.Type) {
	enum, prefix := p.ofType[t], t.Name
	claims := make([]*claim, len(t.Values))
	for i := range t.Values {
		v := &t.Values[i]
		c := p.add(&claim{
			name: &v.Name, what: "the value " + strconv.Quote(v.Wire) + " of " + enum.what, pos: v.Pos, spelling: v.Wire,
			rank: rank{overlay: enum.rank.overlay, standing: standChosen}, suffixes: []string{"Value"},
			update: func(name string) string {
				return "{enum: [" + strconv.Quote(v.Wire) + "], " + keyConstantNames + ": [" + name + "]}"
			},
		})
		c.rank.overlay = max(c.rank.overlay, overlayAt(v.Pos))
		if v.Name == prefix+camel(v.Wire) {
			c.rank.standing, c.rank.detail = standConstant, int(styleOf(v.Wire))
			c.rebuild = func() string { return builtOn(enum, c.wanted) }
		}
		claims[i] = c
	}
	countSigns(claims, func(spelling string) string { return prefix + camel(spelling) })
}

// chooseStems gives each union a stem that makes no unexported name of the runtime's.
func (r *resolver) chooseStems(types []*model.Type) {
	names := make(map[string]bool, len(types))
	for _, t := range types {
		names[t.Name] = true
	}
	isReserved := func(stem string) bool {
		return slices.ContainsFunc(helperPrefixes, func(prefix string) bool { return r.reserved[prefix+stem] })
	}
	for _, t := range types {
		if t.Kind != model.Union {
			continue
		}
		t.Stem = t.Name
		for isReserved(t.Stem) || t.Stem != t.Name && names[t.Stem] {
			t.Stem += "_"
		}
	}
}
