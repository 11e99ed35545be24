name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    env:
      RESPGEN_SLOW: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.27"
          cache-dependency-path: "**/go.sum"
      - run: go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
      - run: make check-generated lint test test-race test-peers
      - run: bash .ci/dist
