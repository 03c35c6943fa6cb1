package github

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// transport signs requests, and turns every failure of either API into an *Error.
type transport struct {
	token Token
	host  string
	meter *meter
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("User-Agent", "pr-autopilot")
	if req.URL.Host == t.host {
		req.Header.Set("Authorization", "Bearer "+t.token.Value)
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, &Error{Kind: Transient, Message: "GitHub cannot be reached: " + err.Error()}
	}
	body, err := io.ReadAll(resp.Body)
	_ = resp.Body.Close()
	if err != nil {
		return nil, &Error{Kind: Transient, Message: "GitHub's answer was cut off: " + err.Error()}
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	t.meter.note(resp.Header)

	if resp.StatusCode >= http.StatusBadRequest {
		return nil, t.failure(resp, body)
	}
	// githubv4 keeps only the first error's message. We need each one's type and path.
	if sink, ok := req.Context().Value(faultsKey{}).(*[]fault); ok && bytes.Contains(body, []byte(`"errors"`)) {
		var answer struct{ Errors []fault }
		_ = json.Unmarshal(body, &answer) // githubv4 reports what does not parse
		*sink = answer.Errors
		if slices.ContainsFunc(answer.Errors, fault.isRateLimit) {
			return nil, t.rateLimited(resp.Header)
		}
	}
	return resp, nil
}

func (t *transport) failure(resp *http.Response, body []byte) *Error {
	var answer struct {
		Message string
		Errors  []struct{ Message string }
	}
	_ = json.Unmarshal(body, &answer) // a gateway's error page has no message
	said := cmp.Or(answer.Message, resp.Status)
	if len(answer.Errors) > 0 {
		said = cmp.Or(answer.Errors[0].Message, said) // the outer one is only "Validation Failed"
	}
	switch code := resp.StatusCode; {
	case code == http.StatusUnauthorized:
		return &Error{Kind: BadToken, Message: fmt.Sprintf(
			"GitHub does not accept `%s` (%s); check that it is set to a credential that has not expired", t.token.Name, said)}
	case code == http.StatusTooManyRequests, code == http.StatusForbidden && strings.Contains(strings.ToLower(said), "rate limit"):
		return t.rateLimited(resp.Header)
	case code == http.StatusNotFound, code == http.StatusGone:
		return &Error{Kind: NotFound, Message: said}
	case code >= http.StatusInternalServerError:
		return &Error{Kind: Transient, Message: "GitHub answered " + resp.Status}
	default:
		return &Error{Kind: Refused, Message: said}
	}
}

func (t *transport) rateLimited(h http.Header) *Error {
	at := t.meter.now().Add(time.Minute)
	if seconds, err := strconv.Atoi(h.Get("Retry-After")); err == nil {
		at = t.meter.now().Add(time.Duration(seconds) * time.Second)
	} else if reset, err := strconv.ParseInt(h.Get("X-Ratelimit-Reset"), 10, 64); err == nil && h.Get("X-Ratelimit-Remaining") == "0" {
		at = time.Unix(reset, 0)
	}
	return &Error{Kind: RateLimited, RetryAt: at, Message: fmt.Sprintf(
		"GitHub's rate limit for `%s` is used up until %s", t.token.Name, at.UTC().Format("15:04:05 UTC"))}
}

// meter keeps what GitHub's answers say in passing: its time and our allowance.
type meter struct {
	mu               sync.Mutex
	date, received   time.Time
	remaining, limit int
}

func (m *meter) note(h http.Header) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if date, err := http.ParseTime(h.Get("Date")); err == nil {
		m.date, m.received = date, time.Now()
	}
	if limit, err := strconv.Atoi(h.Get("X-Ratelimit-Limit")); err == nil {
		m.limit = limit
		m.remaining, _ = strconv.Atoi(h.Get("X-Ratelimit-Remaining"))
	}
}

func (m *meter) now() time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if !m.date.IsZero() {
		now = m.date.Add(now.Sub(m.received))
	}
	return now.UTC().Truncate(time.Second)
}

func (m *meter) low() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.remaining*5 < m.limit
}
