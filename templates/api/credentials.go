//go:build respgen

package gen

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"net/url"
	"slices"
)

// Tools of every provider, typed or not, use these names.
var (
	// secretMembers are those with which a tool reaches other servers.
	secretMembers = []string{"authorization", "headers", "domain_secrets"}
	// toolHolders lead to tools, or to more of a tool's settings. A function's parameters
	// are not among them, as those may have any name.
	toolHolders = []string{"tools", "environment", "container", "network_policy"}
	// itemHolders lead to items or a response, which may define tools.
	itemHolders = []string{"input", "output", "item", "response"}
)

// toolAddress is the member whose password and query are secret.
const toolAddress = "server_url"

// WithoutCredentials returns JSON that is fit to be stored or logged. It takes a request,
// a response, an event or an item, or a list of those, and removes from each tool in it the
// authorization, headers and domain secrets, and the password and query of its server's URL.
// It returns data itself if there are none, and nil if there may be some and data is not JSON.
func WithoutCredentials(data []byte) []byte {
	isIn := func(name string) bool { return bytes.Contains(data, []byte(`"`+name+`"`)) }
	if !slices.ContainsFunc(secretMembers, isIn) && !isIn(toolAddress) {
		return data
	}
	var out bytes.Buffer
	s := scrubber{
		in:  jsontext.NewDecoder(bytes.NewBuffer(data), lenientText...),
		out: jsontext.NewEncoder(&out, lenientText...),
	}
	if s.copyValue(false) != nil {
		return nil
	}
	return bytes.TrimSpace(out.Bytes())
}

// A scrubber copies JSON, less the credentials of tools.
type scrubber struct {
	in  *jsontext.Decoder
	out *jsontext.Encoder
}

// copyValue copies the next value. If isTool is set, that is a tool, a part of one or a list of those.
func (s scrubber) copyValue(isTool bool) error {
	open := s.in.PeekKind()
	if open != '{' && open != '[' {
		return s.copyWhole()
	}
	err := s.copyToken()
	for err == nil && s.in.PeekKind() != '}' && s.in.PeekKind() != ']' {
		if open == '{' {
			err = s.copyMember(isTool)
		} else {
			err = s.copyValue(isTool)
		}
	}
	return errors.Join(err, s.copyToken())
}

func (s scrubber) copyMember(inTool bool) error {
	token, err := s.in.ReadToken()
	if err != nil {
		return err
	}
	name := token.String()
	if inTool && slices.Contains(secretMembers, name) {
		return s.in.SkipValue()
	}
	if err := s.out.WriteToken(token); err != nil {
		return err
	}
	switch {
	case inTool && name == toolAddress && s.in.PeekKind() == '"':
		return s.copyAddress()
	case slices.Contains(toolHolders, name):
		return s.copyValue(true)
	case slices.Contains(itemHolders, name):
		return s.copyValue(false)
	}
	return s.copyWhole()
}

func (s scrubber) copyAddress() error {
	token, err := s.in.ReadToken()
	if err != nil {
		return err
	}
	address, err := url.Parse(token.String())
	switch {
	case err != nil: // any part of it may be the secret
		token = jsontext.String("")
	case address.User != nil || address.RawQuery != "":
		address.User, address.RawQuery = nil, ""
		token = jsontext.String(address.String())
	}
	return s.out.WriteToken(token)
}

func (s scrubber) copyToken() error {
	token, err := s.in.ReadToken()
	if err != nil {
		return err
	}
	return s.out.WriteToken(token)
}

func (s scrubber) copyWhole() error {
	raw, err := s.in.ReadValue()
	if err != nil {
		return err
	}
	return s.out.WriteValue(raw)
}
