// Package respgen holds the files that the generator carries inside itself, so
// that it needs no checkout and no network.
//
// The command is [github.com/respgen/respgen/cmd/respgen], and the library entry
// point is [github.com/respgen/respgen/generator.Generate].
package respgen

import "embed"

//go:generate go run ./cmd/respgen -provider openai -with ws,server -out gen

// Files holds the spec, the overlays and the hand-written sources of the output,
// by their paths in this module.
//
//go:embed spec overlays templates session
var Files embed.FS
