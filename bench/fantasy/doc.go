// Package fantasy times the tool loop of respgen's sessions beside that of
// charm.land/fantasy. It is a module of its own, as fantasy brings its own copy
// of the official SDK and much else.
package fantasy
