package generator

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/generator/internal/audit"
	"github.com/respgen/respgen/generator/internal/model"
	"github.com/respgen/respgen/generator/internal/traffic"
	"github.com/respgen/respgen/internal/shared"
)

var withOpenAI = Input{Providers: []string{"openai"}} // as package gen is generated

func mustType(t testing.TB, in Input) *typed {
	t.Helper()
	base, err := in.typed()
	if err != nil {
		t.Fatal(err)
	}
	return base
}

func encode(t testing.TB, v any) []byte {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAuditAgreesWithGenOnRandomTraffic(t *testing.T) {
	op := mustType(t, withOpenAI).API.MainOperation()
	kinds := map[audit.Kind]int{}
	for seed := range uint64(1500) {
		r := newRandomizer(seed, []float64{0.02, 0.1, 0.25}[seed%3])
		for _, as := range []*model.Type{op.Body, op.Result, op.Event} {
			if data := encode(t, r.value(as, 8)); data[0] == '{' {
				wantAgreement(t, traffic.Body{Type: as, JSON: data}, kinds)
			}
		}
	}
	for _, kind := range []audit.Kind{audit.UnknownTag, audit.UnknownMember, audit.Misfit} {
		if kinds[kind] < 500 {
			t.Errorf("only %d findings of the kind %q were compared", kinds[kind], kind)
		}
	}
}

func TestAuditAgreesWithGenOnTheCorpus(t *testing.T) {
	r, kinds := newRandomizer(1, 0.03), map[audit.Kind]int{}
	tally, problems := traffic.Read(mustType(t, withOpenAI).API, shared.Glob(t, "corpus"), func(body traffic.Body) error {
		wantAgreement(t, body, kinds)
		var v any
		decoder := json.NewDecoder(bytes.NewReader(body.JSON))
		decoder.UseNumber()
		if err := decoder.Decode(&v); err != nil {
			return err
		}
		body.JSON = encode(t, r.mutate(v))
		wantAgreement(t, body, kinds)
		return nil
	})
	if problems != nil || tally.Events == 0 || kinds[audit.Misfit] == 0 {
		t.Error(problems, tally, kinds)
	}
}

// wantAgreement compares what audit finds in a body with what package gen leaves untyped.
func wantAgreement(t *testing.T, body traffic.Body, kinds map[audit.Kind]int) {
	t.Helper()
	sightings, err := audit.Walk(body)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, s := range sightings {
		switch {
		case s.Kind == audit.UnknownValue:
			continue
		case s.In.Kind == model.Union:
			found = append(found, fmt.Sprintf("Unknown%s %q", s.In.Name, s.Text))
		default:
			found = append(found, s.In.Name+"."+s.Member)
		}
		kinds[s.Kind]++
	}
	kept := untypedIn(reflect.ValueOf(decodeWithGen(t, body)))
	slices.Sort(found)
	slices.Sort(kept)
	if found, kept = slices.Compact(found), slices.Compact(kept); !slices.Equal(found, kept) {
		t.Fatalf("audit finds %q\nand gen keeps %q\nin the %s %s", found, kept, body.Type.Name, body.JSON)
	}
}

func decodeWithGen(t *testing.T, body traffic.Body) (v any) {
	t.Helper()
	var err error
	if body.Type.Kind == model.Union {
		v, err = gen.UnmarshalEvent(body.JSON)
	} else {
		v = map[string]any{
			"Request": new(gen.Request), "Response": new(gen.Response),
			"CompactRequest": new(gen.CompactRequest), "CompactedResponse": new(gen.CompactedResponse),
		}[body.Type.Name]
		err = json.Unmarshal(body.JSON, v)
	}
	if err != nil {
		t.Fatalf("%s: %v", body.Type.Name, err)
	}
	return v
}

// untypedIn names each unknown variant and each entry of an Extra within v.
func untypedIn(v reflect.Value) (names []string) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return untypedIn(v.Elem())
	case reflect.Slice, reflect.Map:
		if v.Type().Elem().Kind() != reflect.Uint8 {
			for _, element := range v.Seq2() {
				names = append(names, untypedIn(element)...)
			}
		}
	case reflect.Struct:
		return untypedInStruct(v)
	}
	return names
}

func untypedInStruct(v reflect.Value) (names []string) {
	name := v.Type().Name()
	if strings.HasPrefix(name, "Unknown") {
		tag := ""
		if field := v.FieldByName("Type"); field.IsValid() {
			tag = field.String()
		}
		return []string{fmt.Sprintf("%s %q", name, tag)}
	}
	isSet := map[string]bool{}
	for field, value := range v.Fields() {
		if field.IsExported() && field.Name != "Extra" {
			wire, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			isSet[wire] = !value.IsZero()
			names = append(names, untypedIn(value)...)
		}
	}
	for _, key := range v.FieldByName("Extra").MapKeys() {
		if !isSet[key.String()] { // or else it is only the exact spelling of a number
			names = append(names, name+"."+key.String())
		}
	}
	return names
}
