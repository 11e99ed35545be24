// Package bench times respgen beside its peers, and checks that the official
// SDK works against our server. It is a module of its own so that the peers
// stay out of respgen's go.mod. `make bench` runs it through ./report.
package bench
