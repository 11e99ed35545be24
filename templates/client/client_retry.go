package client

import (
	"crypto/tls"
	"errors"
	"math"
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

// retryDelay reports whether a failed attempt is to be repeated, and after how long.
func (c *apiCall) retryDelay(err error) (time.Duration, bool) {
	ctx := c.ctx
	if c.attempts > c.client.settings().maxRetries {
		return 0, false
	}
	wait := firstBackoff << min(c.attempts-1, maxDoublings)
	wait -= rand.N(wait / 4)

	retry := isConnectionFailure(err)
	if apiErr, ok := errors.AsType[*APIError](err); ok {
		retry = apiErr.worthRetrying()
		if asked, ok := askedWait(apiErr.Header); ok {
			// Jitter only lengthens it: the server said not to come sooner.
			retry = retry && asked <= maxRetryWait
			wait = asked + rand.N(min(asked, maxRetryWait)/10+1)
		}
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= wait {
		return 0, false
	}
	return wait, retry && ctx.Err() == nil
}

// isConnectionFailure excludes what would only happen again, and a server's
// long silence, behind which it may still be working.
func isConnectionFailure(err error) bool {
	if timeout, ok := errors.AsType[*timeoutError](err); ok {
		return timeout.option == connectOption
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return wasConnecting(err)
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return !untrusted && !errors.Is(err, ErrTooLarge) && !errors.Is(err, http.ErrSchemeMismatch)
}

// wasConnecting reports whether a limit of the HTTP client's ran out before the
// request was sent. Only its text tells the TLS limit from the others.
func wasConnecting(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && (op.Op == "dial" || op.Op == "proxyconnect") || strings.Contains(err.Error(), "TLS handshake timeout")
}

func (e *APIError) worthRetrying() bool {
	if isQuotaCode(e.Code) || isQuotaCode(e.Type) {
		return false
	}
	if advice, err := strconv.ParseBool(e.Header.Get("X-Should-Retry")); err == nil {
		return advice
	}
	switch e.StatusCode {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return e.StatusCode >= http.StatusInternalServerError
}

// isQuotaCode recognises the refusals that no short wait mends.
func isQuotaCode(code string) bool {
	switch code {
	case "insufficient_quota", "quota_exceeded", "billing_hard_limit_reached", "billing_not_active", "usage_limit_reached":
		return true
	}
	return false
}

// askedWait reads Retry-After-Ms, or else Retry-After in either of its forms.
func askedWait(header http.Header) (time.Duration, bool) {
	if wait, ok := parseWait(header.Get("Retry-After-Ms"), time.Millisecond); ok {
		return wait, true
	}
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0), true
	}
	return parseWait(value, time.Second)
}

func parseWait(text string, unit time.Duration) (time.Duration, bool) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n < 0 || math.IsNaN(n) {
		return 0, false
	}
	return time.Duration(min(n*float64(unit), math.MaxInt64/2)), true
}
