module example.com/downstream

go 1.27.0

require (
	github.com/coder/websocket v1.8.17
	github.com/gofrs/flock v0.13.2
	github.com/google/jsonschema-go v0.4.4
	github.com/klauspost/compress v1.21.1
)

require golang.org/x/sys v0.50.0 // indirect
