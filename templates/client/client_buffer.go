package client

import (
	"errors"
	"io"
	"sync"
)

const (
	firstBufferSize  = 16 << 10
	maxPooledBuffer  = 1 << 20
	minReadSize      = 4 << 10
	maxFruitlessRead = 100
)

// readBuffer holds bytes from the network until they are decoded, or a request's body
// until it is sent. Decoded values never refer to it, so it can be used again.
type readBuffer struct{ data []byte }

var readBuffers = sync.Pool{New: func() any { return &readBuffer{make([]byte, 0, firstBufferSize)} }}

func takeBuffer() *readBuffer { return readBuffers.Get().(*readBuffer) }

func (b *readBuffer) release() {
	if cap(b.data) <= maxPooledBuffer {
		b.data = b.data[:0]
		readBuffers.Put(b)
	}
}

// readMore appends what one read gives. The buffer doubles when it is nearly
// full, but not far past sizeLimit.
func (b *readBuffer) readMore(r io.Reader, sizeLimit int) error {
	held := len(b.data)
	if cap(b.data)-held < minReadSize {
		growth := max(min(held, sizeLimit-held), 0) + 2*minReadSize
		b.data = append(make([]byte, 0, held+growth), b.data...)
	}
	for range maxFruitlessRead {
		if n, err := r.Read(b.data[held:cap(b.data)]); n > 0 || err != nil {
			b.data = b.data[:held+n]
			return err
		}
	}
	return io.ErrNoProgress
}

func (b *readBuffer) readAll(r io.Reader, sizeLimit int) error {
	for {
		err := b.readMore(r, sizeLimit)
		switch {
		case len(b.data) > sizeLimit:
			return tooLarge("the reply", sizeLimit)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}
