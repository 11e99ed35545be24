package gen_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/respgen/respgen/gen"
)

func ExampleUnmarshalItem() {
	for _, text := range []string{`{"role":"user","content":"Hi"}`, `{"type":"acme:note","id":"n_1"}`} {
		item, err := gen.UnmarshalItem([]byte(text))
		if err != nil {
			log.Fatal(err)
		}
		switch item := item.(type) {
		case *gen.Message:
			fmt.Println(item.Role, item.Text())
		default:
			fmt.Println(item.GetType(), item.GetID())
		}
	}
	// Output:
	// user Hi
	// acme:note n_1
}

func ExampleExtra() {
	req := gen.Request{Model: "acme-1", Extra: gen.Extra{"top_k": []byte("40"), "instructions": []byte("null")}}
	data, err := json.Marshal(req)
	fmt.Println(string(data), err)
	// Output: {"model":"acme-1","instructions":null,"top_k":40} <nil>
}

func ExampleRequest_Validate() {
	req := gen.Request{Input: gen.Items{gen.UserMessage("Hi"), &gen.FunctionCallOutput{Output: gen.Text("18 °C")}}}
	fmt.Println(req.Validate())
	// Output: input[1].call_id: has length 0, want at least 1
}

func ExampleAsInput() {
	item, err := gen.UnmarshalItem([]byte(`{"type":"compaction","id":null,"encrypted_content":"gAAA","created_by":"acme"}`))
	if err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(gen.AsInput(item))
	fmt.Println(string(data), err)
	// Output: {"type":"compaction","encrypted_content":"gAAA"} <nil>
}

func ExampleMembersOf() {
	for _, tool := range []gen.Tool{&gen.FunctionTool{Name: "get_weather"}, &gen.CustomTool{Name: "run_sql"}} {
		members, err := gen.MembersOf(tool)
		fmt.Println(string(members["name"]), err)
	}
	// Output:
	// "get_weather" <nil>
	// "run_sql" <nil>
}
