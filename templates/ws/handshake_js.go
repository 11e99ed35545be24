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
	return nil, fmt.Errorf("%w: a browser's WebSocket cannot send the client's key or headers; use the client itself", errors.ErrUnsupported)
}
