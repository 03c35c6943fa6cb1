package model

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Error refuses a request and every retry of it. It tells Claude Code not to
// retry, which saves a test the back-off.
type Error struct {
	Status     int
	Message    string
	RetryAfter time.Duration
	Transient  bool // refuse only once, and let Claude Code try again
}

// RateLimited is the API's 429.
func RateLimited(retryAfter time.Duration) Error {
	return Error{
		Status:     http.StatusTooManyRequests,
		Message:    "This request would exceed your organization's rate limit. Please try again later.",
		RetryAfter: retryAfter,
	}
}

// Overloaded is the API's 529.
func Overloaded() Error { return Error{Status: statusOverloaded, Message: "Overloaded"} }

// NoCredit is the API's 400 for an account that has run out.
func NoCredit() Error {
	return Error{
		Status:  http.StatusBadRequest,
		Message: "Your credit balance is too low to access the Anthropic API. Please go to Plans & Billing to upgrade or purchase credits.",
	}
}

const statusOverloaded = 529

func (t Error) String() string { return fmt.Sprintf("fail with %d", t.Status) }

func (t Error) play(c *conversation, first Request) reply {
	if t.Transient {
		return t
	}
	return c.insist(t, func(r Request) bool {
		return slices.Equal(r.User, first.User) && len(r.Results) == len(first.Results)
	})
}

func (t Error) send(w http.ResponseWriter, _ *http.Request, _ envelope) {
	w.Header().Set("X-Should-Retry", strconv.FormatBool(t.Transient))
	if t.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(t.RetryAfter.Seconds())))
	}
	writeJSON(w, t.Status, object{
		"type":  "error",
		"error": object{"type": t.kind(), "message": cmp.Or(t.Message, http.StatusText(t.Status))},
	})
}

func (t Error) kind() string {
	switch t.Status {
	case http.StatusBadRequest:
		return "invalid_request_error"
	case http.StatusUnauthorized:
		return "authentication_error"
	case http.StatusForbidden:
		return "permission_error"
	case http.StatusNotFound:
		return "not_found_error"
	case http.StatusRequestEntityTooLarge:
		return "request_too_large"
	case http.StatusTooManyRequests:
		return "rate_limit_error"
	case statusOverloaded:
		return "overloaded_error"
	default:
		return "api_error"
	}
}

// Cut drops the connection in the middle of one response. Claude Code then asks again.
type Cut struct{}

func (Cut) String() string { return "cut the stream" }

func (t Cut) play(*conversation, Request) reply { return t }

func (Cut) send(w http.ResponseWriter, _ *http.Request, env envelope) {
	if env.stream {
		writeEvents(w, message{text: "Let me"}.events(env)[:2])
	}
	panic(http.ErrAbortHandler)
}

// Hang sends nothing until the client gives up or the server closes.
type Hang struct{}

func (Hang) String() string { return "hang" }

func (t Hang) play(*conversation, Request) reply { return t }

func (Hang) send(_ http.ResponseWriter, r *http.Request, _ envelope) {
	<-r.Context().Done()
	panic(http.ErrAbortHandler)
}

// failure refuses a request that does not fit the script.
type failure string

func failf(format string, args ...any) failure { return failure(fmt.Sprintf(format, args...)) }

func (f failure) send(w http.ResponseWriter, r *http.Request, env envelope) {
	// After a 4xx, Claude Code tries variants of the request even when told not to retry.
	Error{Status: http.StatusNotImplemented, Message: "scripted model: " + string(f)}.send(w, r, env)
}
