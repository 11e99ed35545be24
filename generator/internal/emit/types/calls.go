package types

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/respgen/respgen/generator/internal/model"
)

// calls writes the methods that make items calls and outputs, and the table of what
// events stream. The interfaces that they satisfy are in templates/api/tool_calls.go.
func (em *emitter) calls(f *jen.File, api *model.API) {
	var outputs []*model.Type
	answered := map[*model.Type][]*model.Call{}
	for _, c := range api.Calls {
		useMethods(f, c)
		if c.Output == nil {
			continue
		}
		em.idMethods(f, c.Type, c.ID)
		callMethods(f, c)
		if answered[c.Output] == nil {
			outputs = append(outputs, c.Output)
		}
		answered[c.Output] = append(answered[c.Output], c)
	}
	for _, t := range outputs {
		em.idMethods(f, t, answered[t][0].OutputID)
		answersMethod(f, t, answered[t])
	}
	streamTable(f, api.Streams)
}

func useMethods(f *jen.File, c *model.Call) {
	receiver := "*" + c.Type.Name
	var tests []string
	for _, tag := range c.Tools {
		tests = append(tests, "toolType == "+strconv.Quote(tag))
	}
	f.Comment("Calls reports whether v calls a tool with this tag.")
	add(f, method(receiver, "Calls(toolType string) bool").Block(jen.Return(jen.Id(strings.Join(tests, " || ")))))
	if c.Continues {
		f.Comment("ContinuesTurn reports that a response is not the end of its turn unless a message follows v.")
		add(f, method(receiver, "ContinuesTurn() bool").Add(oneLine(jen.Return(jen.True()))))
	}
}

func (em *emitter) idMethods(f *jen.File, t *model.Type, id *model.Field) {
	isGetter := func(a *model.Accessor) bool { return a.Name == "GetCallID" }
	if !slices.ContainsFunc(em.unions[t], func(union *model.Type) bool { return slices.ContainsFunc(union.Shared, isGetter) }) {
		f.Comment("GetCallID returns the id that pairs a call with its output.")
		add(f, method("*"+t.Name, "GetCallID() string").Add(oneLine(jen.Return(jen.Id("v."+id.Name)))))
	}
	f.Comment("SetCallID sets the id that pairs a call with its output.")
	add(f, method("*"+t.Name, "SetCallID(id string)").Add(oneLine(jen.Id("v."+id.Name+" = id"))))
}

func callMethods(f *jen.File, c *model.Call) {
	receiver, empty := "*"+c.Type.Name, "new("+c.Output.Name+")"
	f.Comment("NewOutput returns an empty [" + c.Output.Name + "] for v.")
	add(f, method(receiver, "NewOutput() ToolCallOutput").Add(oneLine(jen.Return(call("outputFor", "v", empty)))))

	f.Comment("FillOutput gives the [" + c.Output.Name + "] output what it must repeat of v.")
	add(f, method(receiver, "FillOutput(output ToolCallOutput)").Block(
		jen.If(jen.Id("o, ok := output.(*"+c.Output.Name+"); ok")).BlockFunc(func(g *jen.Group) {
			g.Id("o." + c.OutputID.Name + " = v." + c.ID.Name)
			for _, name := range c.Repeats {
				if from := c.Type.Field(name); from != nil {
					g.Id("o." + c.Output.Field(name).Name + " = v." + from.Name)
				} else {
					g.Add(call("repeatExtra", "&o.Extra", "v.Extra", strconv.Quote(name)))
				}
			}
		}),
	))

	if c.Failure == "" {
		f.Comment("Failure returns nil, as [" + c.Output.Name + "] cannot report one.")
		add(f, method(receiver, "Failure(string) ToolCallOutput").Add(oneLine(jen.Return(jen.Nil()))))
		return
	}
	f.Comment("Failure returns the [" + c.Output.Name + "] that tells the model why v has no result.")
	add(f, method(receiver, "Failure(reason string) ToolCallOutput").Block(
		jen.Return(jen.Id("failedOutput").Call(jen.Id("v"), quoted(c.Failure), jen.Id("reason"))),
	))
}

func answersMethod(f *jen.File, output *model.Type, calls []*model.Call) {
	var kinds []string
	for _, c := range calls {
		kinds = append(kinds, "isCall[*"+c.Type.Name+"](call, v."+c.OutputID.Name+")")
	}
	f.Comment("Answers reports whether v is the output of call.")
	add(f, method("*"+output.Name, "Answers(call ToolCall) bool").Block(jen.Return(jen.Id(strings.Join(kinds, " || ")))))
}

func streamTable(f *jen.File, streams []*model.Stream) {
	byEvent := jen.Dict{}
	var tags []string
	for _, s := range streams {
		for _, tag := range s.Events {
			if slices.Contains(tags, tag) {
				continue // schemas that share a Go type may each declare it
			}
			tags = append(tags, tag)
			byEvent[quoted(tag)] = jen.ValuesFunc(func(g *jen.Group) {
				addStrings(g, "items", s.Items)
				addStrings(g, "path", s.Path)
				g.Id("from:").Add(quoted(s.From))
				if s.Whole {
					g.Id("whole: true")
				}
			})
		}
	}
	f.Comment("declaredStreams holds what events carry of their items, by the event's tag.")
	f.Var().Id("declaredStreams").Op("=").Map(jen.String()).Id("streamedMember").Values(byEvent)
}
