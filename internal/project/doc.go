// Package project holds the tests of the repository as a whole: that the docs'
// samples compile, that the API listing is current, and which way imports run.
package project
