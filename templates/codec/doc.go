// Package codec holds the JSON logic that generated codecs share. The generator
// copies its files into each generated package, so nearly all of it is
// unexported.
package codec
