// Package client is the part of a generated client that names no API type:
// HTTP, retries, timeouts, errors and event streams. Every file but this one is
// copied into the generated package, where operations.go calls it.
package client

// defaultBaseURL stands in for the constant that operations.go declares.
const defaultBaseURL = "https://api.openai.com/v1"
