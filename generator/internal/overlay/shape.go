package overlay

import (
	"slices"

	"github.com/respgen/respgen/generator/internal/model"
)

// Shape says what the values in one place look like. It allows each JSON type that is set.
// If none is, it allows any value.
type Shape struct {
	// Name asks for a schema of its own, by this name without the slug. A shape with no
	// name is written in place. If the name is taken, Owner goes in front of it.
	Name, Owner string

	Null, String, Integer, Number, Boolean bool
	// Wide marks integers that need 64 bits on every platform.
	Wide bool
	// Enum lists the known values of a string.
	Enum []string
	// Limits and Pattern are for Validate. Each applies to the JSON type that it is about.
	Limits  []model.Limit
	Pattern string
	// Items is set for an array, and Values for a map.
	Items, Values *Shape
	// Objects holds the structs. If there are several, each has tags.
	Objects []*Object
	// Refs points to schemas of the document that describe more objects.
	Refs []string
}

// Object is a struct that the overlay defines.
type Object struct {
	// Name is its Go name, without the slug. If that is taken, Owner goes in front of it.
	Name, Owner string
	Doc         string
	// TagKey is the member that has one of Tags, the first by default. It is not in Members.
	TagKey  string
	Tags    []string
	Members []Member
}

// Member is a member of a struct.
type Member struct {
	Name, Doc            string
	Required, Deprecated bool
	Shape                *Shape
	// InsteadOf is set for a fallback. It is the member whose misfits this one takes.
	InsteadOf string
}

// plainTypes returns the JSON types of s that one schema can list together.
func (s *Shape) plainTypes() (types []string) {
	for _, t := range []struct {
		name    string
		allowed bool
	}{
		{"string", s.String}, {"integer", s.Integer && !s.Number}, {"number", s.Number}, {"boolean", s.Boolean},
		{"array", s.Items != nil}, {"object", s.Values != nil},
	} {
		if t.allowed {
			types = append(types, t.name)
		}
	}
	return types
}

// Forms returns how many JSON types s allows, null aside.
func (s *Shape) Forms() int {
	n := len(s.plainTypes())
	if s.Objects != nil || s.Refs != nil {
		n++
	}
	return n
}

// IsUnion reports whether s is one in Go.
func (s *Shape) IsUnion() bool { return s.Forms() > 1 || len(s.Objects)+len(s.Refs) > 1 }

// IsAny reports whether s allows any value.
func (s *Shape) IsAny() bool { return s.Forms() == 0 && !s.Null }

func (o *Object) member(name string) *Member {
	if i := slices.IndexFunc(o.Members, func(m Member) bool { return m.Name == name }); i >= 0 {
		return &o.Members[i]
	}
	return nil
}
