// Package serve runs the HTTP servers of the examples.
package serve

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// grace is how long turns get to finish. It is a little under the 30 seconds after which
// Kubernetes kills a process.
const grace = 25 * time.Second

// A shutdowner has work that an [http.Server] does not know of, as respgen's handler has.
type shutdowner interface {
	Shutdown(ctx context.Context) error
}

// UntilInterrupt serves handler at addr until SIGINT or SIGTERM, and then lets the turns
// in flight finish. A second signal ends the process at once.
func UntilInterrupt(addr string, handler http.Handler) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return err
	}
	log.Printf("serving at http://%s/v1", listener.Addr())

	// The handler has its own limits on bodies and on slow readers.
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stop()
	log.Print("shutting down")
	if err := shutDown(server); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	log.Printf("cut the turns that took over %v", grace)
	return server.Close()
}

func shutDown(server *http.Server) error {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	closed := make(chan error, 1)
	go func() { closed <- server.Shutdown(ctx) }()
	var err error
	if handler, ok := server.Handler.(shutdowner); ok {
		err = handler.Shutdown(ctx)
	}
	return errors.Join(err, <-closed)
}
