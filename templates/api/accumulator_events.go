//go:build respgen

package gen

import (
	"cmp"
	"slices"
)

// addDelta folds an event that adds to something, and reports whether it was one.
func (a *Accumulator) addDelta(event Event) bool {
	switch e := event.(type) {
	case *OutputTextDeltaEvent:
		part := a.part(messageText, stepDelta)
		a.extend(&part.text, e.Delta, e.Extra)
		if len(e.Logprobs) > 0 {
			part.logprobs = append(part.logprobs, e.Logprobs...)
			a.deltaBytes += a.size()
		}
	case *RefusalDeltaEvent:
		part := a.part(refusalText, stepDelta)
		a.extend(&part.text, e.Delta, e.Extra)
	case *ReasoningDeltaEvent:
		part := a.part(reasoningText, stepDelta)
		a.extend(&part.text, e.Delta, nil)
	case *ReasoningSummaryDeltaEvent:
		part := a.part(summaryText, stepDelta)
		a.extend(&part.text, e.Delta, nil)
	case *FunctionCallArgumentsDeltaEvent:
		item := a.item(callItem, addressOf(e))
		a.extend(&item.arguments, cmp.Or(e.Delta, objectText(e.Extra["delta"])), e.Extra)
	case *AnnotationAddedEvent:
		if e.Annotation != nil {
			part := a.part(messageText, stepAnnotation)
			part.annotations = append(part.annotations, e.Annotation)
			a.entries++
			a.deltaBytes += a.size()
		}
	default:
		return false
	}
	return true
}

// addPart folds an event that states a part or its text, and reports whether it
// was one.
func (a *Accumulator) addPart(event Event) bool {
	switch e := event.(type) {
	case *OutputTextDoneEvent:
		part := a.part(messageText, stepTextDone)
		part.text.settle(e.Text)
		a.noteMisfit(e.Extra, "text", e.Text == "")
		if len(e.Logprobs) > 0 {
			part.logprobs = slices.Clip(e.Logprobs)
		}
	case *RefusalDoneEvent:
		part := a.part(refusalText, stepTextDone)
		part.text.settle(e.Refusal)
		a.noteMisfit(e.Extra, "refusal", e.Refusal == "")
	case *ReasoningDoneEvent:
		a.part(reasoningText, stepTextDone).text.settle(e.Text)
	case *ReasoningSummaryDoneEvent:
		a.part(summaryText, stepTextDone).text.settle(e.Text)
	case *FunctionCallArgumentsDoneEvent:
		item := a.item(callItem, addressOf(e))
		arguments := cmp.Or(e.Arguments, objectText(e.Extra["arguments"]))
		item.arguments.settle(arguments)
		a.noteMisfit(e.Extra, "arguments", arguments == "")
		a.charge(&a.itemBytes, &item.size)
	case *ContentPartAddedEvent:
		a.statePart(e.Part, false, stepAdded)
	case *ContentPartDoneEvent:
		a.statePart(e.Part, false, stepDone)
		a.noteMisfit(e.Extra, "part", e.Part == nil)
	case *ReasoningSummaryPartAddedEvent:
		a.statePart(e.Part, true, stepAdded)
	case *ReasoningSummaryPartDoneEvent:
		a.statePart(e.Part, true, stepDone)
	default:
		return false
	}
	return true
}

// addWhole folds an event that states an item, the response or an error.
func (a *Accumulator) addWhole(event Event) {
	switch e := event.(type) {
	case *OutputItemAddedEvent:
		a.stateItem(e.Item, stepAdded)
	case *OutputItemDoneEvent:
		a.stateItem(e.Item, stepDone)
		a.noteMisfit(e.Extra, "item", e.Item == nil)
		if path := misfitInItem(e.Item); path != "" {
			a.misfit = cmp.Or(a.misfit, e.GetType()+".item."+path)
		}
	case *ResponseCreatedEvent:
		a.progress(&e.Response)
	case *ResponseQueuedEvent:
		a.progress(&e.Response)
	case *ResponseInProgressEvent:
		a.progress(&e.Response)
	case *ResponseCompletedEvent:
		a.finish(&e.Response, e.Extra, ResponseStatusCompleted)
	case *ResponseIncompleteEvent:
		a.finish(&e.Response, e.Extra, ResponseStatusIncomplete)
	case *ResponseFailedEvent:
		a.finish(&e.Response, e.Extra, ResponseStatusFailed)
		if e.Response.Error == nil && e.Response.Extra["error"] == nil {
			// Some servers put the error beside the response, or in its place.
			if members, _ := MembersOf(e); objectText(members["error"]) != "" {
				a.fail(members["error"])
			}
		}
	case *ErrorEvent:
		report, _ := e.MarshalJSON() // without it, the error says less
		a.fail(report)
	case *UnknownEvent:
		if isErrorJSON(e.Raw) {
			a.fail(e.Raw)
		}
		a.addOther(e)
	default:
		a.addOther(e)
	}
}

// doneTag is that of the terminal event of some gateways, whatever the outcome.
const doneTag = "response.done"

// addOther folds an event that the protocol does not have.
func (a *Accumulator) addOther(event Event) {
	if event == nil {
		return
	}
	if event.GetType() != doneTag {
		a.addExtension(event)
		return
	}
	members, _ := MembersOf(event) // what cannot be encoded did not come from a server
	var r Response
	var misfits Extra
	if raw := members["response"]; raw != nil && r.UnmarshalJSON(raw) != nil {
		misfits = members
	}
	a.finish(&r, misfits, r.finalStatus())
}
