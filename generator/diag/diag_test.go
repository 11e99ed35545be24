package diag_test

import (
	"testing"

	"github.com/respgen/respgen/generator/diag"
)

func TestNearest(t *testing.T) {
	candidates := []string{"ItemParam", "Item", "Items", "Event", "createResponse", "ws"}
	for name, want := range map[string]string{
		"Itme":           "Item",
		"item":           "Item",
		"Itemz":          "Item",
		"ItemParams":     "ItemParam",
		"CREATERESPONSE": "createResponse",
		"createRespnose": "createResponse",
		"wss":            "ws",
		"Tool":           "",
		"x":              "",
		"":               "",
	} {
		if got := diag.Nearest(name, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestList(t *testing.T) {
	var l diag.List
	l.Warnf(diag.Pos{File: "a.yaml", Line: 2, Layer: 1}, "odd")
	if err := l.Err(); err != nil {
		t.Errorf("a warning alone is the error %v", err)
	}
	l.Errorf(diag.Pos{File: "z.yaml", Line: 10, Col: 3}, "bad")
	l.Errorf(diag.Pos{File: "z.yaml", Line: 10, Col: 3}, "bad")
	l.Errorf(diag.Pos{File: "z.yaml"}, "whole")
	l.Errorf(diag.Pos{}, "nowhere")
	const want = "nowhere\nz.yaml: whole\nz.yaml:10:3: bad\na.yaml:2: warning: odd"
	if got := l.Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
