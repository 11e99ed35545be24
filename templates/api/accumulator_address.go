//go:build respgen

package gen

// noIndex stands for an index that an event does not give.
const noIndex = -1

// eventAddress is where in the output an event says that it belongs.
type eventAddress struct {
	itemID     string
	item, part int // indexes, or noIndex
}

// addressOf reads the address of an event that is about an item or a part.
func addressOf(event Event) eventAddress {
	switch e := event.(type) {
	case *OutputTextDeltaEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *OutputTextDoneEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *RefusalDeltaEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *RefusalDoneEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *ReasoningDeltaEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *ReasoningDoneEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *AnnotationAddedEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *ContentPartAddedEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)
	case *ContentPartDoneEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.ContentIndex, e.marks.ContentIndex)

	case *ReasoningSummaryDeltaEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.SummaryIndex, e.marks.SummaryIndex)
	case *ReasoningSummaryDoneEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.SummaryIndex, e.marks.SummaryIndex)
	case *ReasoningSummaryPartAddedEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.SummaryIndex, e.marks.SummaryIndex)
	case *ReasoningSummaryPartDoneEvent:
		return partAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex, e.SummaryIndex, e.marks.SummaryIndex)

	case *FunctionCallArgumentsDeltaEvent:
		return itemAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex)
	case *FunctionCallArgumentsDoneEvent:
		return itemAddress(e.ItemID, e.OutputIndex, e.marks.OutputIndex)
	case *OutputItemAddedEvent:
		return itemAddress("", e.OutputIndex, e.marks.OutputIndex)
	case *OutputItemDoneEvent:
		return itemAddress("", e.OutputIndex, e.marks.OutputIndex)
	}
	return eventAddress{item: noIndex, part: noIndex}
}

func itemAddress(id string, item int, itemMark mark) eventAddress {
	return eventAddress{id, wireIndex(item, itemMark), noIndex}
}

func partAddress(id string, item int, itemMark mark, part int, partMark mark) eventAddress {
	return eventAddress{id, wireIndex(item, itemMark), wireIndex(part, partMark)}
}

// wireIndex tells an index that was not sent from zero, by the decoder's mark.
func wireIndex(index int, m mark) int {
	if index < 0 || index == 0 && m != plain {
		return noIndex
	}
	return index
}
