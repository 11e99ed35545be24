package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

var errNilRequest = errors.New("the request is nil")

// operation is one call, as a generated method describes it.
type operation struct {
	name   string // of the method, for observers
	method string
	path   string // escaped
	query  string // escaped
	header http.Header
	body   json.Marshaler
	err    error // the first bad argument

	// bodyMedia and resultMedia are the media types, if they are not plain JSON.
	bodyMedia, resultMedia string
	// bodiless lists the statuses, apart from 204, that succeed without a result.
	bodiless []int
	// auth is the operation's security scheme, if that is not the API's usual one.
	auth     *authScheme
	declared lookalikes

	// linesMedia is the media type of a stream that has a JSON value on each line.
	linesMedia string
	// textEvents is set if the events are text, not JSON.
	textEvents bool
	// frames is set if the events' schema describes more than their data.
	frames *frameFormat

	carrier streamCarrier // nil for HTTP
}

// streamCarrier takes a request and its stream by another way than HTTP.
type streamCarrier interface {
	// open runs the call's send once the way is free.
	open(*apiCall) (*exchange, error)
	// attempt takes the place of one HTTP request.
	attempt(*exchange) error
}

// segment returns the value of a path parameter, escaped. It refuses the values
// that would address another resource.
func (op *operation) segment(name string, value any) string {
	text := paramText(value)
	if op.err == nil && (text == "" || text == "." || text == "..") {
		op.err = fmt.Errorf("the path parameter %s cannot be %q", name, text)
	}
	return url.PathEscape(text)
}

// addQuery adds a query parameter once for each value.
func (op *operation) addQuery(name string, values ...string) {
	for _, value := range values {
		op.query = joinQuery(op.query, url.QueryEscape(name)+"="+url.QueryEscape(value))
	}
}

// addQueryList adds a query parameter with its values joined, if it has any.
func (op *operation) addQueryList(name, separator string, values ...string) {
	if len(values) == 0 {
		return
	}
	escaped := make([]string, len(values))
	for i, value := range values {
		escaped[i] = url.QueryEscape(value)
	}
	if separator != "," { // which stays, to tell it from a comma in a value
		separator = url.PathEscape(separator)
	}
	op.query = joinQuery(op.query, url.QueryEscape(name)+"="+strings.Join(escaped, separator))
}

// addHeader adds a header parameter, if it has any values.
func (op *operation) addHeader(name string, values ...string) {
	if len(values) == 0 {
		return
	}
	value := strings.Join(values, ",")
	if op.err == nil && (!isHeaderName(name) || !isHeaderValue(value)) {
		op.err = fmt.Errorf("the parameter %q cannot be sent as a header", name)
	}
	if op.header == nil {
		op.header = http.Header{}
	}
	op.header.Set(name, value)
}

func joinQuery(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "&" + b
}

// paramText formats a string, number or boolean.
func paramText(value any) string {
	if f, ok := value.(float64); ok {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// optionalParam formats a parameter that is unset when it is zero.
func optionalParam[T comparable](value T) []string {
	var unset T
	if value == unset {
		return nil
	}
	return []string{paramText(value)}
}

// pointerParam formats a parameter that is unset when it is nil.
func pointerParam[T any](value *T) []string {
	if value == nil {
		return nil
	}
	return []string{paramText(*value)}
}

// listParam formats each element of a list.
func listParam[T any](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = paramText(value)
	}
	return texts
}

// httpRequest builds the request of one attempt.
func (op *operation) httpRequest(ctx context.Context, s *settings, body *payload, accept string) (*http.Request, error) {
	auth, header := s.authOf(op), s.header
	if auth != s.auth {
		header = s.headerWith(auth)
	}
	target := *s.base
	target.RawPath += op.path
	target.RawQuery = joinQuery(target.RawQuery, s.queryWith(auth, op.query))
	var err error
	if target.Path, err = url.PathUnescape(target.RawPath); err != nil {
		return nil, err
	}

	req := http.Request{
		Method: op.method, URL: &target, Host: target.Host, Header: make(http.Header, len(s.header)+2),
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
	}
	req.Header["Accept"] = mediaHeader(accept)
	if body != nil && body.data != nil {
		req.Header["Content-Type"] = mediaHeader(cmp.Or(op.bodyMedia, mediaJSON))
		req.ContentLength, req.GetBody = int64(len(body.data)), body.open
		if req.Body, err = body.open(); err != nil {
			return nil, err
		}
	}
	maps.Copy(req.Header, header)
	for name, values := range op.header {
		// A required parameter that was left empty does not erase a key of the same name.
		if values[0] != "" || header[name] == nil {
			req.Header[name] = values
		}
	}
	if host := s.header["Host"]; host != nil {
		req.Host = host[0]
	}
	return req.WithContext(ctx), nil
}

// The usual values of Accept and Content-Type, which requests share.
var jsonHeader, eventStreamHeader = []string{mediaJSON}, []string{mediaEventStream}

func mediaHeader(mediaType string) []string {
	switch mediaType {
	case mediaJSON:
		return jsonHeader
	case mediaEventStream:
		return eventStreamHeader
	}
	return []string{mediaType}
}

// publicURL returns the URL of a path without the parts that may be secret.
func (s *settings) publicURL(path string) string {
	return s.redact(s.base.Scheme + "://" + s.base.Host + s.base.RawPath + path)
}
