//go:build respgen

package ws

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/coder/websocket"
)

func handshake(context.Context, http.RoundTripper) (*websocket.Conn, error) {
	const reason = "a browser's WebSocket cannot send the client's key or headers; use the client itself"
	return nil, fmt.Errorf("%w: %s", errors.ErrUnsupported, reason)
}
