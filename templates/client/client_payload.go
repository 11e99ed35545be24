package client

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
)

// smallPayload is the size up to which a body is not worth a buffer of the pool. It
// then gets a reader that net/http knows, and sends in one packet with the headers.
const smallPayload = 4 << 10

// payload is the body of a call's requests. A large one lies in a pooled buffer, as a
// conversation sends its whole history with each step. A transport may go on reading
// after its reply, so the buffer goes back only if every reader has been closed.
type payload struct {
	data []byte // nil if there is no body

	mu      sync.Mutex
	buffer  *readBuffer // that holds data, or nil
	readers int         // that are open
	gone    bool        // whether the buffer has been given back
}

// encode makes body the payload.
func (p *payload) encode(body json.Marshaler) (err error) {
	if appender, ok := body.(interface{ appendJSON([]byte) ([]byte, error) }); ok {
		err = p.encodeInPool(appender.appendJSON)
	} else {
		p.data, err = body.MarshalJSON()
	}
	if err != nil {
		return fmt.Errorf("encoding the request: %w", err)
	}
	return nil
}

func (p *payload) encodeInPool(appendJSON func([]byte) ([]byte, error)) (err error) {
	buffer := takeBuffer()
	if buffer.data, err = appendJSON(buffer.data); len(buffer.data) > smallPayload && err == nil {
		p.data, p.buffer = buffer.data, buffer
		return nil
	}
	p.data = bytes.Clone(buffer.data)
	buffer.release()
	return err
}

// open returns a reader of the payload, as [http.Request.GetBody] does.
func (p *payload) open() (io.ReadCloser, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.gone:
		return nil, http.ErrBodyReadAfterClose
	case p.buffer == nil:
		return io.NopCloser(bytes.NewReader(p.data)), nil
	}
	p.readers++
	return &payloadReader{payload: p, rest: p.data}, nil
}

// release is called after the call's last attempt.
func (p *payload) release() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.buffer != nil && p.readers == 0 && !p.gone {
		p.gone = true
		p.buffer.release()
	}
}

type payloadReader struct {
	payload *payload
	rest    []byte
	closed  bool
}

func (r *payloadReader) Read(into []byte) (int, error) {
	r.payload.mu.Lock()
	defer r.payload.mu.Unlock()
	switch {
	case r.closed:
		return 0, http.ErrBodyReadAfterClose
	case len(r.rest) == 0:
		return 0, io.EOF
	}
	n := copy(into, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

func (r *payloadReader) Close() error {
	r.payload.mu.Lock()
	defer r.payload.mu.Unlock()
	if !r.closed {
		r.closed = true
		r.payload.readers--
	}
	return nil
}
