package client

import (
	"net/http"
	"sync/atomic"
)

// idleConnections is how many connections to one host are kept for later calls.
// The standard two would make parallel calls dial, and shake hands, again and again.
const idleConnections = 256

// roomyTransport is a copy of a transport that keeps more idle connections.
type roomyTransport struct{ original, roomy *http.Transport }

var sharedTransport atomic.Pointer[roomyTransport]

// defaultTransport returns the transport of the clients that were given none. A
// program that has replaced or tuned [http.DefaultTransport] gets what it set.
func defaultTransport() http.RoundTripper {
	original, ok := http.DefaultTransport.(*http.Transport)
	if !ok || original.MaxIdleConnsPerHost != 0 {
		return http.DefaultTransport
	}
	for {
		shared := sharedTransport.Load()
		if shared != nil && shared.original == original {
			return shared.roomy
		}
		roomy := original.Clone()
		roomy.MaxIdleConns, roomy.MaxIdleConnsPerHost = idleConnections, idleConnections
		sharedTransport.CompareAndSwap(shared, &roomyTransport{original, roomy})
	}
}

// do sends a request with the HTTP client.
func (s *settings) do(req *http.Request) (*http.Response, error) {
	client := s.httpClient
	if client.Transport == nil {
		client.Transport = defaultTransport()
	}
	return client.Do(req)
}
