package model

import "slices"

// MainOperation returns the first operation that takes a body and can stream its
// reply, or nil. In Open Responses, that is the one that creates a response.
func (api *API) MainOperation() *Operation {
	for _, op := range api.Operations {
		if op.Body != nil && op.Event != nil {
			return op
		}
	}
	return nil
}

// VariantFor returns the struct that a tag selects in a union, or nil.
func (t *Type) VariantFor(tag string) *Type {
	var fallback *Type
	for _, v := range t.Variants {
		if slices.Contains(v.Tags, tag) {
			return v.Type
		}
		if v.Default {
			fallback = v.Type
		}
	}
	return fallback
}
