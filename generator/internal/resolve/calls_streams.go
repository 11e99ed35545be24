package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// readStream reads what the event s says that it carries.
func (c *callReader) readStream(s *schema) *model.Stream {
	n := c.settings(s, keyStreams, "item", "member", "from")
	if n == nil {
		return nil
	}
	item, event := c.namedVariant(c.items, load.Get(n, "item")), c.structOf(s)
	if item == nil {
		return nil
	}
	if event == nil || event.Field(usualTag) == nil {
		c.diags.Errorf(c.doc.Pos(n), "%s is not an event; give it a tag, and append its $ref to the union of events", s.subject())
		return nil
	}
	stream := &model.Stream{
		Events: event.Field(usualTag).Consts, Items: c.tags[c.items][item], Path: strings.Split(text(n, "member"), "."),
	}
	if !hasText(item, stream.Path) {
		c.diags.Errorf(c.doc.Pos(cmp.Or(load.Get(n, "member"), n)),
			"%s has no string %q; name one as member, with a dot for a nested one",
			item.Name, text(n, "member"))
		return nil
	}
	const piece = "delta"
	stream.From = cmp.Or(text(n, "from"), piece)
	if last := stream.Path[len(stream.Path)-1]; load.Get(n, "from") == nil && event.Field(piece) == nil {
		stream.From = last
	}
	stream.Whole = stream.From == stream.Path[len(stream.Path)-1] && stream.From != piece
	if !hasText(event, []string{stream.From}) {
		c.diags.Errorf(c.doc.Pos(n), "%s has no string %q or %q; name the member that has the text with from",
			event.Name, piece, stream.From)
		return nil
	}
	return stream
}

// hasText reports whether path leads to a string in t, or in one of its variants.
func hasText(t *model.Type, path []string) bool {
	if len(path) == 0 {
		return takesText(t)
	}
	if f := t.Field(path[0]); f != nil {
		return hasText(f.Type, path[1:])
	}
	return slices.ContainsFunc(t.Variants, func(v *model.Variant) bool { return hasText(v.Type, path) })
}
