package overlay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/respgen/respgen/generator/internal/model"
)

// A field is pinned if other code may rely on its Go type, so that giving it another
// shape could break the build. This errs on the safe side: it goes by the identifiers in
// the hand-written code, whatever they refer to.

func (p *Plan) isPinned(f *model.Field) bool {
	if p.pinned == nil {
		p.pinned = map[*model.Field]bool{}
		p.pinHandWritten()
		p.pinGenerated()
	}
	return p.pinned[f]
}

// pinHandWritten pins the fields that hand-written code names, of the types that it can reach.
func (p *Plan) pinHandWritten() {
	reached := map[*model.Type]bool{}
	var reach func(t *model.Type)
	reach = func(t *model.Type) {
		if t == nil || reached[t] {
			return
		}
		reached[t] = true
		reach(t.Elem)
		for _, f := range t.Fields {
			if p.Used(f.Name) {
				p.pinned[f] = true
				reach(f.Type)
			}
		}
	}
	for _, t := range p.API.Types {
		if p.Used(t.Name) {
			reach(t)
		}
	}
	for _, op := range p.API.Operations {
		if p.Used(op.Name) {
			reach(op.Result)
		}
	}
}

// pinGenerated pins the fields that accessors, calls and streams are declared with.
func (p *Plan) pinGenerated() {
	for _, op := range p.API.Operations {
		p.pinned[op.StreamField] = true
	}
	for _, union := range p.API.Types {
		for _, v := range union.Variants {
			for _, accessor := range union.Shared {
				p.pinned[v.Type.Field(accessor.Wire)] = true
			}
			for _, stream := range p.API.Streams {
				p.pinStream(stream, v)
			}
		}
	}
	for _, call := range p.API.Calls {
		if call.Output == nil {
			continue
		}
		p.pinned[call.ID], p.pinned[call.OutputID] = true, true
		for _, f := range slices.Concat(call.Type.Fields, call.Output.Fields) {
			if slices.Contains(call.Repeats, f.Wire) || strings.Contains(call.Failure, strconv.Quote(f.Wire)) {
				p.pinned[f] = true
			}
		}
	}
}

func (p *Plan) pinStream(stream *model.Stream, v *model.Variant) {
	isAmong := func(tags []string) bool { return len(v.Tags) > 0 && slices.Contains(tags, v.Tags[0]) }
	if isAmong(stream.Events) {
		p.pinned[v.Type.Field(stream.From)] = true
	}
	if !isAmong(stream.Items) {
		return
	}
	t := v.Type
	for _, member := range stream.Path {
		if f := t.Field(member); f != nil {
			p.pinned[f], t = true, f.Type
		}
	}
}

// isPinnedType reports whether other code may rely on the forms of the union t.
func (p *Plan) isPinnedType(t *model.Type) bool {
	for f := range p.pinned {
		if f != nil && f.Type == t {
			return true
		}
	}
	return p.Used(t.Name)
}
