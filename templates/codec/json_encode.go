package codec

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Each encodeX writes *p as one JSON value.

func encodeString[T ~string](e *encoder, p *T) { e.string(string(*p)) }

func encodeBool[T ~bool](e *encoder, p *T) { e.buf = strconv.AppendBool(e.buf, bool(*p)) }

func encodeInt[T ~int | ~int64](e *encoder, p *T) { e.buf = strconv.AppendInt(e.buf, int64(*p), 10) }

func encodeRaw[T ~[]byte](e *encoder, p *T) { e.raw(*p) }

func encodeStruct[T any, P structPointer[T]](e *encoder, p *T) { P(p).encode(e) }

func encodeFloat[T ~float64](e *encoder, p *T) {
	f, spelling := float64(*p), e.spelling
	e.spelling = nil
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		e.fail(fmt.Errorf("JSON has no number %v", f))
	case spelling != nil && valueOf(spelling, decodeFloat[float64]) == f:
		e.raw(spelling)
	default:
		e.buf = append(e.buf, jsontext.Float(f).String()...) // the mirror lacks AppendFloat on Go 1.27
	}
}

func encodeUnion[U value](e *encoder, p *U) {
	if v := value(*p); v != nil {
		v.encode(e)
	} else {
		e.null()
	}
}

func encodePointer[T any](e *encoder, p **T, encode func(*encoder, *T)) {
	if *p != nil {
		encode(e, *p)
	} else {
		e.null()
	}
}

func (e *encoder) null() { e.buf = append(e.buf, "null"...) }

func encodeList[S ~[]T, T any](e *encoder, p *S, encode func(*encoder, *T)) {
	e.buf = append(e.buf, '[')
	for i := range *p {
		if i > 0 {
			e.buf = append(e.buf, ',')
		}
		encode(e, &(*p)[i])
	}
	e.buf = append(e.buf, ']')
}

func encodeMap[M ~map[string]T, T any](e *encoder, p *M, encode func(*encoder, *T)) {
	e.buf = append(e.buf, '{')
	if len(*p) > 0 {
		for _, name := range slices.Sorted(maps.Keys(*p)) {
			v := (*p)[name]
			e.name(name)
			encode(e, &v)
		}
	}
	e.buf = append(e.buf, '}')
}
