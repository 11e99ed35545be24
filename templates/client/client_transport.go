package client

import (
	"crypto/tls"
	"errors"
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

// do sends a request. All that an [http.Client] adds to its transport is redirects,
// cookies and a timeout, and it copies each request in case of the first. So it is
// used only if it has one of the other two.
func (s *settings) do(req *http.Request) (*http.Response, error) {
	transport := s.httpClient.Transport
	if transport == nil {
		transport = defaultTransport()
	}
	if s.httpClient.Jar != nil || s.httpClient.Timeout > 0 {
		client := s.httpClient
		client.Transport, client.CheckRedirect = transport, refuseRedirect
		return client.Do(req)
	}
	resp, err := transport.RoundTrip(req)
	switch record, notTLS := errors.AsType[tls.RecordHeaderError](err); {
	case notTLS && string(record.RecordHeader[:]) == "HTTP/":
		return nil, http.ErrSchemeMismatch
	case err != nil:
		return nil, err
	case resp == nil:
		return nil, errors.New("the HTTP client's transport returned neither a response nor an error")
	case resp.Body == nil: // as mocks often leave it
		resp.Body = http.NoBody
	}
	return resp, nil
}

// refuseRedirect keeps the key, and the prompt, from going somewhere that the caller
// did not name.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
