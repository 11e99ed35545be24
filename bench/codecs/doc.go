// Package codecs times respgen's codecs, with no client, beside go-openai's
// structs on the two fastest JSON libraries for Go.
package codecs
