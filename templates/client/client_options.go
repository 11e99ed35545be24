package client

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"strings"
	"time"
)

// Option is a setting, for a client or for one call. A call's options override
// the client's, and later options override earlier ones.
type Option func(*settings) error

// WithBaseURL sets the URL that operations' paths are added to, such as
// "http://localhost:11434/v1". Its query, if any, is sent with every request.
func WithBaseURL(url string) Option {
	return func(s *settings) error {
		s.baseURL = strings.TrimSpace(url)
		return nil
	}
}

// WithHTTPClient sets the HTTP client, in place of one over a copy of
// [http.DefaultTransport] that keeps more connections. Its CheckRedirect is not
// used, as redirects are never followed. Its Timeout, if set, limits the length of
// streams too, and a call that runs into it is not retried.
func WithHTTPClient(client *http.Client) Option {
	return func(s *settings) error {
		if client == nil {
			return errors.New("WithHTTPClient: the client is nil")
		}
		s.httpClient, s.httpOriginal = *client, client
		return nil
	}
}

// WithHeader sets a request header, replacing any earlier value. An empty value
// withdraws the header.
func WithHeader(name, value string) Option {
	return func(s *settings) error {
		// Neither error quotes what may be a misplaced key.
		if !isHeaderName(name) {
			return errors.New("WithHeader: the name is not that of an HTTP header")
		}
		trimmed := strings.TrimSpace(value)
		if !isHeaderValue(trimmed) {
			return fmt.Errorf("WithHeader: the value of %s has a control character in it", name)
		}
		header := make(http.Header, len(s.extraHeader)+1)
		maps.Copy(header, s.extraHeader)
		header.Set(name, trimmed)
		s.extraHeader = header
		return nil
	}
}

// WithConnectTimeout limits the wait for a connection, name look-up and TLS
// included. The transport's own limits apply as well, and alone by default:
// [http.DefaultTransport] allows 30 seconds to dial and 10 for TLS.
func WithConnectTimeout(d time.Duration) Option {
	return func(s *settings) error {
		s.connectTimeout = d
		return refuseNegative("WithConnectTimeout", d)
	}
}

// WithReceiveTimeout limits how long the server may be silent, before its reply
// and within it. Any byte restarts the clock, so it never limits a stream's
// length. The default is 10 minutes; zero means no limit.
func WithReceiveTimeout(d time.Duration) Option {
	return func(s *settings) error {
		s.receiveTimeout = d
		return refuseNegative("WithReceiveTimeout", d)
	}
}

// WithProgressTimeout limits the wait for a stream's next event, or for the
// whole of a plain reply. Heartbeats do not restart its clock, so it catches a
// stuck model behind a gateway that keeps the connection alive. The default,
// zero, means no limit.
func WithProgressTimeout(d time.Duration) Option {
	return func(s *settings) error {
		s.progressTimeout = d
		return refuseNegative("WithProgressTimeout", d)
	}
}

// WithMaxRetries sets how often a request is sent again after a failure that may
// pass, such as a broken connection or a status of 429 or 503. One that the server
// may have acted on is sent again only if that is safe. The default is 2.
func WithMaxRetries(n int) Option {
	return func(s *settings) error {
		s.maxRetries = n
		return refuseNegative("WithMaxRetries", n)
	}
}

// WithSizeLimit sets the most bytes accepted in a reply's body, in one event,
// and in the output gathered from a stream. The default is 256 MiB.
func WithSizeLimit(bytes int) Option {
	return func(s *settings) error {
		if bytes <= 0 {
			return fmt.Errorf("WithSizeLimit: %d is not positive", bytes)
		}
		s.sizeLimit = bytes
		return nil
	}
}

// callLogger is the argument of [WithLogger]. It stands in for a *slog.Logger, as
// importing that package adds a megabyte to every program.
type callLogger = interface {
	DebugContext(ctx context.Context, message string, args ...any)
	WarnContext(ctx context.Context, message string, args ...any)
}

// WithLogger logs each attempt at level Debug and each retry at level Warn, to a
// [*log/slog.Logger] or the like. Nil logs nothing. Headers, queries and the bodies
// of requests are never logged.
func WithLogger(logger interface {
	DebugContext(ctx context.Context, message string, args ...any)
	WarnContext(ctx context.Context, message string, args ...any)
}) Option {
	if value := reflect.ValueOf(logger); value.Kind() == reflect.Pointer && value.IsNil() {
		logger = nil
	}
	return func(s *settings) error {
		s.logger = logger
		return nil
	}
}

// WithResponseHeader stores the headers of one call's last reply in *header.
// [NewClient] refuses it.
func WithResponseHeader(header *http.Header) Option {
	return func(s *settings) error {
		s.replyHeader = header
		return nil
	}
}

func refuseNegative[T int | time.Duration](option string, value T) error {
	if value < 0 {
		return fmt.Errorf("%s: %v is negative", option, value)
	}
	return nil
}

func isHeaderName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
	})
}

func isHeaderValue(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f })
}
