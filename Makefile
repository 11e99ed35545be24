VERSION ?= $(shell git describe --tags --always --dirty)
FUZZTIME ?= 5m
MODULES := . bench bench/fantasy examples/downstream
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: generate copy-back test test-race test-peers test-live check-generated lint fuzz cover bench dist

generate:
	go generate .
	cd examples/downstream && go generate ./...

copy-back:
	for f in $(or $(FILE),$(error set FILE)); do bash .ci/copy-back $$f || exit; done
	$(MAKE) generate

test:
	go test -timeout 30m ./...
	cd examples/downstream && go test ./...

test-race:
	go test -race ./gen/... ./session/... ./templates/... ./examples/...

test-peers:
	cd bench && go test ./...
	cd bench/fantasy && go test ./...

test-live:
	@test -n "$$RESPGEN_LIVE_URL" || { echo "set RESPGEN_LIVE_URL and RESPGEN_LIVE_MODEL" >&2; exit 1; }
	go test -count=1 -run Live ./session/...

# Fails if generating changes anything that is committed, or adds to it.
check-generated: generate
	@stale=$$(git status --porcelain -- gen examples/downstream); \
	test -z "$$stale" || { echo "generated code is stale or not committed:"; echo "$$stale"; exit 1; }

lint:
	for m in $(MODULES); do (cd $$m && go mod tidy -diff && go build ./... && go vet ./... && golangci-lint run) || exit; done

fuzz:
	for p in $$(go list ./...); do for f in $$(go test -list '^Fuzz' $$p | grep '^Fuzz'); do \
		go test -run '^$$' -fuzz "^$$f\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 0 $$p || exit; \
	done; done

cover:
	go test -coverprofile=cover.out -coverpkg=./cmd/...,./gen/...,./generator/...,./session/...,./templates/... ./...
	@awk -f .ci/coverage.awk cover.out

bench:
	cd bench && go run ./report -chart ../docs/performance.svg

dist:
	rm -rf dist
	for p in $(PLATFORMS); do \
		os=$${p%/*} arch=$${p#*/}; name=respgen-$(VERSION)-$$os-$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o dist/$$name/ ./cmd/respgen && \
		cp -R LICENSE README.md CHANGELOG.md docs dist/$$name/ && \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi && \
		rm -r dist/$$name || exit; \
	done
	cd dist && shasum -a 256 respgen-* > SHA256SUMS
