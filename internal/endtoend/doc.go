// Package endtoend tests the respgen binary as a user runs it: in modules of
// their own, with the real go command and no network.
//
// RESPGEN_SLOW=1 adds the builds for other systems, and RESPGEN_GO127 names a
// Go 1.27 toolchain in the module cache, such as go1.27.3.
package endtoend
