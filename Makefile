VERSION ?= $(shell git describe --tags --always --dirty)
MODULES := . bench examples/downstream
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: generate test test-race test-live check-generated lint fuzz cover bench dist

generate:
	go generate .
	cd examples/downstream && go generate ./...

test:
	go test ./...
	cd examples/downstream && go test ./...

test-race:
	go test -race ./gen/... ./session/... ./templates/...

# Needs RESPGEN_LIVE_URL and RESPGEN_LIVE_MODEL; see CONTRIBUTING.md.
test-live:
	@test -n "$$RESPGEN_LIVE_URL" || { echo "set RESPGEN_LIVE_URL and RESPGEN_LIVE_MODEL" >&2; exit 1; }
	go test -count=1 -run Live ./session/...

lint:
	for m in $(MODULES); do (cd $$m && go build ./... && go vet ./... && golangci-lint run) || exit; done
