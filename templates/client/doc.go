// Package client is the part of a generated client that names no API type:
// HTTP, retries, timeouts, errors and event streams. Every file but this one is
// copied into the generated package, where operations.go calls it.
package client

import (
	"encoding/json"

	"github.com/respgen/respgen/templates/codec"
)

// describedAPI stands in for the variable that operations.go declares.
var describedAPI apiFacts

// Extra stands in for the type of package codec, whose files are copied beside these.
// So do the functions below.
type Extra = codec.Extra

func rawMembers(raw []byte) (Extra, error) { return codec.MembersOf(json.RawMessage(raw)) }

func rawMember(raw []byte, name string) []byte {
	members, _ := rawMembers(raw) // what is not an object has no member
	return members[name]
}
