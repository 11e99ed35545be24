package client

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// Order and Update stand in for generated types.
type Order struct {
	Stream *bool `json:"stream,omitempty"`
	Extra  Extra `json:"-"`
}

type plainOrder Order

func (o Order) MarshalJSON() ([]byte, error)     { return json.Marshal(plainOrder(o)) }
func (o *Order) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*plainOrder)(o)) }

type Update interface{ json.Marshaler }

func UnmarshalUpdate(data []byte) (Update, error) { return parseByPointer[Order](data) }

func TestRequests(t *testing.T) {
	var got string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got = strings.Join(strings.Fields(fmt.Sprintln(r.Method, r.RequestURI, r.Header.Get("X-Shops"), string(body))), " ")
		if r.Header.Get("Accept") == "text/event-stream" {
			fmt.Fprint(w, "data: ")
		}
		fmt.Fprint(w, "{}\n\n")
	}))
	defer server.Close()
	c, err := NewClient(WithBaseURL(server.URL + "/v1/"))
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	streaming := &Order{Stream: new(true)}
	all := &FindParams{Name: "a&b c", Page: 2, Price: new(1e6), Tags: []string{"x", "y"}, Shops: []int{1, 2}}

	for want, call := range map[string]func() error{
		"DELETE /v1/orders/a%2Fb%3F/7/a%2Fb%3F": func() error { return c.Drop(ctx, "a/b?", 7) },
		"PUT /v1/a%20b/%2F%25%22%60%0A%23%C3%A9?beta=true&x%20y [1]": func() error {
			return failure(c.Echo(ctx, json.RawMessage("[1]")))
		},
		"GET /v1/orders?page=0":           func() error { return failure(c.Find(ctx, nil)) },
		"GET /v1/orders?live=true&page=0": func() error { return oneEvent(c.FindStream(ctx, nil)) },
		"GET /v1/orders?na%26me%22=a%26b+c&page=2&price=1000000&tag=x&tag=y 1,2": func() error {
			return failure(c.Find(ctx, all))
		},
		"POST /v1/orders {}":               func() error { return failure(c.Place(ctx, &Order{})) },
		`POST /v1/orders {"stream":false}`: func() error { return failure(c.Place(ctx, streaming)) },
		`POST /v1/orders {"stream":true}`:  func() error { return oneEvent(c.PlaceStream(ctx, &Order{})) },
		"POST /v1/watch {}":                func() error { return oneEvent(c.WatchStream(ctx, &Order{})) },
	} {
		if err := call(); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if !*streaming.Stream {
		t.Error("the caller's request was changed")
	}

	got = ""
	for i, err := range []error{
		c.Drop(ctx, "", 1), c.Drop(ctx, ".", 1), c.Drop(ctx, "..", 1),
		failure(c.Place(ctx, nil)), failure(c.PlaceStream(ctx, nil)), failure(c.WatchStream(ctx, nil)), failure(c.Echo(ctx, nil)),
	} {
		if err == nil || got != "" {
			t.Errorf("bad call %d: got %v and sent %q", i, err, got)
		}
	}
}

func failure[T any](_ T, err error) error { return err }

func oneEvent[E any](stream *EventStream[E], err error) error {
	if err != nil {
		return err
	}
	count := 0
	for _, err := range stream.Events() {
		if count++; err != nil {
			return err
		}
	}
	if count != 1 {
		return fmt.Errorf("%d events", count)
	}
	return nil
}
