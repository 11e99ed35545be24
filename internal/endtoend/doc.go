// Package endtoend tests the respgen binary as a user runs it: in modules of
// their own, with the real go command and no network.
//
// RESPGEN_SLOW=1 adds the builds for other systems.
package endtoend
