package client

import (
	"cmp"
	"crypto/tls"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	firstBackoff = 500 * time.Millisecond
	maxDoublings = 4
	// maxRetryWait is the longest wait that a server can make a call sit out.
	maxRetryWait = time.Minute
)

// retryDelay reports whether there is time and leave for another attempt after a
// failure, and how long to wait for it.
func (c *apiCall) retryDelay(err error) (time.Duration, bool) {
	if c.attempts > c.client.settings().maxRetries || c.ctx.Err() != nil {
		return 0, false
	}
	wait := firstBackoff << min(c.attempts-1, maxDoublings)
	wait -= rand.N(wait / 4)
	if apiErr, ok := errors.AsType[*APIError](err); ok {
		asked, inHeader := askedWait(apiErr.Header)
		if !inHeader {
			asked = apiErr.RetryAfter
		}
		if asked > maxRetryWait {
			return 0, false
		}
		if inHeader || asked > 0 {
			wait = asked + rand.N(asked/10+1) // jitter only lengthens it: the server said not to come sooner
		}
	}
	deadline, limited := c.ctx.Deadline()
	return wait, !limited || time.Until(deadline) > wait
}

// isWorthRetrying reports whether a failed attempt may go better, and do no harm,
// if it is made again.
func (c *apiCall) isWorthRetrying(err error) bool {
	s := c.client.settings()
	apiErr, answered := errors.AsType[*APIError](err)
	if !answered {
		return wasConnecting(err) || c.isRepeatable() && isConnectionFailure(err)
	}
	if apiErr.isQuota() {
		return false
	}
	if advice, err := strconv.ParseBool(apiErr.Header.Get("X-Should-Retry")); err == nil && (!advice || s.api.repeatable) {
		return advice
	}
	switch apiErr.StatusCode {
	case http.StatusRequestTimeout, http.StatusTooManyRequests: // the server did not act on it
		return true
	case http.StatusConflict:
		return s.api.repeatable
	}
	return apiErr.StatusCode >= http.StatusInternalServerError && c.isRepeatable()
}

// isRepeatable reports whether it is safe for the server to act on the request twice.
func (c *apiCall) isRepeatable() bool {
	switch c.op.method {
	case http.MethodGet, http.MethodHead, http.MethodPut, http.MethodDelete, http.MethodOptions, http.MethodTrace, "QUERY":
		return true
	}
	const idempotencyKey = "Idempotency-Key"
	s := c.client.settings()
	return s.api.repeatable || s.header.Get(idempotencyKey) != "" || c.op.header.Get(idempotencyKey) != ""
}

// isConnectionFailure excludes what would only happen again, and a server's
// long silence, behind which it may still be working.
func isConnectionFailure(err error) bool {
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() || errors.Is(err, ErrTimeout) {
		return false
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return !untrusted && !errors.Is(err, ErrTooLarge) && !errors.Is(err, http.ErrSchemeMismatch)
}

// wasConnecting reports whether an attempt failed before its request was sent. Only
// its text tells the HTTP client's limit on TLS from its other limits.
func wasConnecting(err error) bool {
	if timeout, ok := errors.AsType[*timeoutError](err); ok {
		return timeout.option == connectOption
	}
	op, ok := errors.AsType[*net.OpError](err)
	return ok && (op.Op == "dial" || op.Op == "proxyconnect") || strings.Contains(err.Error(), "TLS handshake timeout")
}

// isQuota recognises the refusals that no short wait mends.
func (e *APIError) isQuota() bool {
	for _, code := range []string{e.Code, e.Type} {
		switch code {
		case "insufficient_quota", "quota_exceeded", "billing_hard_limit_reached", "billing_not_active", "usage_limit_reached":
			return true
		}
	}
	return false
}

// isOverload reports whether an error that came as an event stands for a status
// of 503, which it was too late to send.
func (e *APIError) isOverload() bool {
	const siteOverloaded = 529 // Anthropic's, which gateways pass on
	switch cmp.Or(e.codedStatus, failureStatus(e.Code), e.StatusCode) {
	case http.StatusBadGateway, http.StatusServiceUnavailable, siteOverloaded:
		return true
	}
	class := strings.ToLower(e.Code + " " + e.Type)
	for _, sign := range []string{"overload", "service_unavailable", "slow_down", "capacity"} {
		if strings.Contains(class, sign) {
			return true
		}
	}
	return strings.Contains(strings.ToLower(e.Message), "overloaded")
}
