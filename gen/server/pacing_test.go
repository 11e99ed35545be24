package server_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
)

const memoryURL = "http://127.0.0.1"

// pipes is a listener whose connections have no buffers, and follow a fake clock.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

// serveInMemory runs a server with the short timeouts that people often set.
func serveInMemory(t *testing.T, handler http.Handler) *http.Client {
	listener := make(pipes)
	s := &http.Server{Handler: handler, ReadTimeout: 5 * time.Second, WriteTimeout: 5 * time.Second}
	go s.Serve(listener) //nolint:errcheck // it ends when closed
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		listener <- far
		return near, nil
	}}
	t.Cleanup(func() {
		transport.CloseIdleConnections()
		_ = s.Close()
	})
	return &http.Client{Transport: transport}
}

func open(ctx context.Context, client *http.Client, url string, body io.Reader) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url+"/v1/responses", body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	return client.Do(req)
}

func TestClientThatLeavesOrStallsCancelsTheBackend(t *testing.T) {
	for name, start := range map[string]func(*testing.T, *http.Client) (leave func() error){
		"stream": func(t *testing.T, client *http.Client) func() error {
			ctx, cancel := context.WithCancel(t.Context())
			reply, err := open(ctx, client, memoryURL, strings.NewReader(`{"stream":true}`)) //nolint:bodyclose // the caller does
			if err != nil {
				t.Fatal(err)
			}
			return func() error {
				cancel() // or Go 1.27 first waits for the body to end
				return reply.Body.Close()
			}
		},
		"socket": func(t *testing.T, client *http.Client) func() error {
			conn := dialWith(t, client, memoryURL)
			conn.create(`"input":"a"`)
			return conn.CloseNow
		},
	} {
		for how, wait := range map[string]time.Duration{"leaves": 0, "stalls": 30 * time.Second} {
			t.Run(name+" "+how, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					ended, written := make(chan error, 1), 0
					backend := server.BackendFunc(func(ctx context.Context, _ *gen.Request, out *server.Emitter) error {
						for out.Start() == nil && wait > 0 && out.Text(strings.Repeat("a", 1024)) == nil {
							written++
						}
						<-ctx.Done()
						ended <- context.Cause(ctx)
						return nil
					})
					leave := start(t, serveInMemory(t, newHandler(backend, server.Options{WebSocket: true})))
					begun := time.Now()
					if synctest.Wait(); wait == 0 {
						_ = leave()
					}
					if err := <-ended; !errors.Is(err, context.Canceled) || time.Since(begun) != wait || written > 100 {
						t.Errorf("ended with %v after %v and %d KiB", err, time.Since(begun), written)
					}
					_ = leave()
				})
			})
		}
	}
}

func TestSlowBackendAndSlowReaderOutliveTheServersTimeouts(t *testing.T) {
	for _, body := range []string{`{"stream":true}`, `{}`} {
		synctest.Test(t, func(t *testing.T) {
			client := serveInMemory(t, newHandler(script(func(out *server.Emitter) error {
				_ = out.Start()
				time.Sleep(time.Hour)
				return out.Text(strings.Repeat("a", 200<<10))
			}), server.Options{}))
			reply, err := open(t.Context(), client, memoryURL, strings.NewReader(body))
			if err != nil {
				t.Fatal(err)
			}
			defer reply.Body.Close()
			var got strings.Builder
			for err == nil {
				_, err = io.CopyN(&got, reply.Body, 16<<10)
				time.Sleep(10 * time.Second)
			}
			if !errors.Is(err, io.EOF) || !strings.Contains(got.String(), `"completed_at":9`) {
				t.Errorf("%s: %v after %d bytes", body, err, got.Len())
			}
		})
	}
}

func TestEventsAreNotHeldBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backend := server.BackendFunc(func(ctx context.Context, _ *gen.Request, out *server.Emitter) error {
			_ = out.Text("first")
			<-ctx.Done()
			return nil
		})
		client := serveInMemory(t, newHandler(backend, server.Options{}))
		reply, err := open(t.Context(), client, memoryURL, strings.NewReader(`{"stream":true}`))
		if err != nil {
			t.Fatal(err)
		}
		defer reply.Body.Close()
		for lines := bufio.NewScanner(reply.Body); !strings.Contains(lines.Text(), `"delta":"first"`); {
			if !lines.Scan() {
				t.Fatal(lines.Err())
			}
		}
	})
}

func TestStalledBodyIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		body, writer := io.Pipe()
		defer writer.Close()
		reply, err := open(t.Context(), serveInMemory(t, newHandler(hello, server.Options{})), memoryURL, body)
		if err != nil {
			t.Fatal(err)
		}
		defer reply.Body.Close()
		if reply.StatusCode != http.StatusRequestTimeout {
			t.Errorf("got %s", reply.Status)
		}
		_ = writer.Close()
		time.Sleep(time.Second) // the server lingers before it closes
	})
}

// smallBuffers makes a reader's pace reach the server after a few events.
type smallBuffers struct{ net.Listener }

func (l smallBuffers) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		err = tcp.SetWriteBuffer(4 << 10)
	}
	return conn, err
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first leaves what pools hold
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// Of 1,000 streams that are open at once, a third is read to its end in small
// pieces, a third is dropped, and a third is never read. The backends of the last
// two write without end.
func TestThousandStreams(t *testing.T) {
	const streams = 1000
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	before := liveHeap()

	var opened, backends, readers sync.WaitGroup
	opened.Add(streams)
	backends.Add(streams)
	word := strings.Repeat("a", 2<<10)
	handler := newHandler(server.BackendFunc(func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		defer backends.Done()
		_ = out.Start()
		opened.Done()
		opened.Wait()
		for i := 0; req.Model != "0" || i < 4; i++ {
			if err := out.Text(word); err != nil {
				return err
			}
		}
		return nil
	}), server.Options{Store: server.NewMemoryStore(1 << 20), StallTimeout: time.Hour})
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go s.Serve(smallBuffers{listener}) //nolint:errcheck // it ends when closed
	defer s.Close()

	var unread []net.Conn
	for i := range streams {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		body := fmt.Sprintf(`{"stream":true,"model":"%d"}`, i%3)
		fmt.Fprintf(conn, "POST /responses HTTP/1.0\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
			len(body), body)
		if i%3 == 2 {
			unread = append(unread, conn)
			continue
		}
		readers.Go(func() {
			defer conn.Close()
			opened.Wait()
			var got []byte
			for piece := make([]byte, 512); i%3 == 0 || len(got) < 8<<10; runtime.Gosched() {
				n, err := conn.Read(piece)
				if got = append(got, piece[:n]...); err != nil {
					break
				}
			}
			if i%3 == 0 && !strings.HasSuffix(string(got), "data: [DONE]\n\n") {
				t.Errorf("stream %d ended after %d bytes", i, len(got))
			}
		})
	}
	readers.Wait()
	held := liveHeap() - before
	for _, conn := range unread {
		_ = conn.Close()
	}
	backends.Wait()
	if err := s.Shutdown(t.Context()); err != nil {
		t.Fatal(err)
	}
	left := liveHeap() - before
	t.Logf("%d KiB for each unread stream; %d KiB left at the end", held/len(unread)>>10, left>>10)
	if held > len(unread)<<20 || left > 8<<20 {
		t.Errorf("the heap grew by %d bytes with the unread streams open, and by %d at the end", held, left)
	}
}
