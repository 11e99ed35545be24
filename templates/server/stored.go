//go:build respgen

package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/respgen/respgen/gen"
)

// cancelWait is how long a request to cancel waits for the response to end.
const cancelWait = 5 * time.Second

var errLost = &gen.APIError{Code: "server_error", Message: "The server that was making this response has stopped."}

// responseID returns the id in the path of an operation on a stored response.
func (c *call) responseID() string {
	_, rest, _ := strings.Cut(c.r.URL.Path, "/responses/")
	id, _, _ := strings.Cut(rest, "/")
	return id
}

func responseNotFound(id string) error {
	return problem(http.StatusNotFound, "response_not_found", "", "There is no response %.100q.", id)
}

// loadHead returns the summary of a response that can be read back. Version 1 kept only
// what it takes to continue one.
func (c *call) loadHead(ctx context.Context, id string) (*summary, error) {
	head, err := c.loadSummary(ctx, id)
	if err == nil && (head == nil || head.whole != nil) {
		err = responseNotFound(id)
	}
	return head, err
}

// loadResponse returns a stored response as it stands, with its summary.
func (c *call) loadResponse(ctx context.Context, id string, share *claim) (*summary, *gen.Response, error) {
	head, err := c.loadHead(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	response := new(gen.Response)
	if err := response.UnmarshalJSON(head.Response); err != nil {
		return nil, nil, err
	}
	if isRunning(head.Status) {
		if head.isLost() {
			markFailed(response, errLost)
		}
		return head, response, nil
	}
	if err := share.add(ctx, head.TurnSize); err != nil {
		return nil, nil, err
	}
	if response.Output, err = c.loadOutput(ctx, id); err == nil && response.Output == nil {
		err = responseNotFound(id)
	}
	return head, response, err
}

// isLost reports whether a job that was running has not been heard of for too long.
func (s *summary) isLost() bool { return s.Job == nil || time.Now().After(s.Job.AliveUntil) }

// getResponse serves a stored response, or the events of a background one.
func (c *call) getResponse() error {
	id := c.responseID()
	if streams, err := c.asksForStream(); err != nil {
		return err
	} else if streams {
		return c.streamAgain(id)
	}
	return c.replyWithStored(id)
}

func (c *call) replyWithStored(id string) error {
	share := c.budget.newClaim()
	defer share.release()
	head, response, err := c.loadResponse(c.r.Context(), id, share)
	if err == nil && isRunning(head.Status) {
		response.Output, err = c.outputSoFar(c.r.Context(), id)
	}
	if err != nil {
		return err
	}
	return c.reply(response)
}

// asksForStream reads the parameter "stream", which openai-go sends in the body of its GET.
func (c *call) asksForStream() (bool, error) {
	inQuery, _ := strconv.ParseBool(c.r.URL.Query().Get("stream"))
	if c.r.ContentLength == 0 {
		return inQuery, nil
	}
	share := c.budget.newClaim()
	defer share.release()
	body, err := c.readJSON(share)
	if err != nil {
		return false, err
	}
	return inQuery || valueOr(body.Stream, false), nil
}

func (c *call) streamAgain(id string) error {
	after, err := c.intParameter("starting_after", -1, -1, math.MaxInt32-1)
	if err != nil {
		return err
	}
	if err := c.requireBackground(id, "streamed again"); err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, events *eventStream) error {
		events.heartbeat.next(syncInterval) // if there is no news, the client need not wait long for the headers
		if j := c.findJob(id); j != nil {
			return j.log.follow(ctx, events, after+1)
		}
		return c.followStored(ctx, id, events, after+1)
	})
}

func (c *call) requireBackground(id, action string) error {
	head, err := c.loadHead(c.r.Context(), id)
	if err == nil && head.Job == nil {
		err = problem(http.StatusBadRequest, "invalid_value", "", "Only a background response can be %s.", action)
	}
	return err
}

// intParameter returns a number from the query, or fallback if it has none.
func (c *call) intParameter(name string, fallback, least, most int) (int, error) {
	text := c.r.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, problem(http.StatusBadRequest, "invalid_value", name, "%s must be a number from %d to %d.", name, least, most)
	}
	return n, nil
}

// cancelResponse stops a background response. One that has ended stays as it is.
func (c *call) cancelResponse() error {
	ctx, id := c.r.Context(), c.responseID()
	if err := c.requireBackground(id, "cancelled"); err != nil {
		return err
	}
	if err := c.stopJob(ctx, id); err != nil {
		return err
	}
	return c.replyWithStored(id)
}

// stopJob returns once a response is no longer running, here or in another process.
func (c *call) stopJob(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeoutCause(ctx, cancelWait,
		unavailable("still_running", "The response has been told to stop, and has yet to do so."))
	defer cancel()
	if j := c.findJob(id); j != nil {
		j.cancel(errCancelled)
		return j.log.follow(ctx, nil, math.MaxInt) // which sends nothing, and returns at the end
	}
	for asked := false; ; asked = true {
		head, err := c.loadSummary(ctx, id)
		if head == nil || !isRunning(head.Status) || head.isLost() {
			return err
		}
		if !asked {
			if err := c.save(ctx, Entry{c.key(stopKind, id), flag}); err != nil {
				return err
			}
		}
		if !sleep(ctx, syncInterval/2) {
			return context.Cause(ctx)
		}
	}
}

// deleteResponse overwrites all that is stored of a response. Those that follow from
// it can no longer be continued.
func (c *call) deleteResponse() error {
	ctx, id := c.r.Context(), c.responseID()
	if err := c.stopJob(ctx, id); err != nil {
		return err
	}
	keys, err := c.keysOf(ctx, id)
	if err != nil {
		return err
	}
	entries := make([]Entry, len(keys))
	for i, key := range keys {
		entries[i] = Entry{key, erased}
	}
	if err := c.save(ctx, entries...); err != nil {
		return err
	}
	return c.reply(json.RawMessage(fmt.Sprintf(`{"id":%s,"object":"response","deleted":true}`, jsonOf(id))))
}

// keysOf returns the keys of a response's values. Those that lead to others come later,
// so that a deletion which breaks off can be tried again.
func (c *call) keysOf(ctx context.Context, id string) (keys []string, err error) {
	head, summaryErr := c.loadSummary(ctx, id)
	output, outputErr := c.loadOutput(ctx, id) // a turn outlives its summary while its conversation is in use
	if err := cmp.Or(summaryErr, outputErr); err != nil {
		return nil, err
	}
	if head == nil && output == nil {
		return nil, responseNotFound(id)
	}
	if head != nil && head.whole != nil {
		if keys, err = c.version1ItemKeys(head.whole); err != nil {
			return nil, err
		}
	}
	for _, item := range itemsApart(&gen.Response{ID: id, Output: output}) {
		keys = append(keys, c.key(itemKind, item.GetID()))
	}
	if head != nil && head.Job != nil {
		if keys, err = c.appendPageKeys(ctx, keys, id, head.Job.Pages); err != nil {
			return nil, err
		}
	}
	return append(keys, c.key(turnKind, id), c.key(summaryKind, id)), nil
}

// version1ItemKeys returns the keys of the output items of a response that version 1 stored.
// It did not mark where the output begins, so that is taken to be after the client's last word.
func (c *call) version1ItemKeys(whole []byte) (keys []string, err error) {
	var items gen.Items
	if err := decodeRecord(whole, &items); err != nil {
		return nil, err
	}
	for _, item := range slices.Backward(items) {
		message, isMessage := item.(*gen.Message)
		if item == nil || item.GetID() == "" || isMessage && message.Role != gen.RoleAssistant {
			break
		}
		keys = append(keys, c.key(itemKind, item.GetID()))
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}

// appendPageKeys adds the keys of the pages that are known, and of any that a job wrote
// before it was lost.
func (c *call) appendPageKeys(ctx context.Context, keys []string, id string, known int) ([]string, error) {
	for page := 0; ; page++ {
		key := c.pageKey(id, page)
		if page >= known {
			if data, err := c.load(ctx, key); data == nil {
				return keys, err
			}
		}
		keys = append(keys, key)
	}
}
