package github

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	rest "github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

const requestTimeout = time.Minute

// transport signs requests, and turns every failure of either API into an *Error.
type transport struct {
	network   http.RoundTripper
	token     Token
	host      string
	clock     *clock
	allowance *allowance
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, body, err := t.exchange(req)
	if err != nil {
		return nil, err
	}
	t.clock.note(resp.Header)
	t.allowance.note(resp.Header)
	if resp.StatusCode >= http.StatusBadRequest {
		return nil, t.failure(resp, body)
	}
	if sink, ok := req.Context().Value(faultsKey{}).(*[]fault); ok && resp.StatusCode == http.StatusOK {
		if *sink, err = t.faults(resp.Header, body); err != nil {
			return nil, err
		}
	}
	// Knowing the reset, go-github would hold requests back by the runner's clock, and with an error of its own.
	resp.Header.Del(resetHeader)
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

// exchange sends a request and reads the whole answer. The time limit is
// here because that of an http.Client puts its own error in place of ours.
func (t *transport) exchange(req *http.Request) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(req.Context(), requestTimeout)
	defer cancel()
	req = req.Clone(ctx)
	req.Header.Set("User-Agent", "pr-autopilot")
	if req.URL.Host == t.host {
		req.Header.Set("Authorization", "Bearer "+t.token.Value)
	}
	resp, err := t.network.RoundTrip(req)
	if err != nil {
		return nil, nil, &Error{Kind: Transient, Message: "GitHub cannot be reached: " + err.Error()}
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, nil, &Error{Kind: Transient, Message: "GitHub's answer was cut off: " + err.Error()}
	}
	return resp, body, nil
}

// faults lists the parts that a GraphQL answer lacks, of which githubv4 keeps
// only the first one's message. Its error is a failure of the whole request.
func (t *transport) faults(h http.Header, body []byte) ([]fault, error) {
	var answer struct {
		Data   *struct{}
		Errors []fault
	}
	err := json.Unmarshal(body, &answer)
	fatal := slices.IndexFunc(answer.Errors, func(f fault) bool { return answer.Data == nil || len(f.fields()) == 0 })
	switch {
	case slices.ContainsFunc(answer.Errors, fault.isRateLimit):
		return nil, t.rateLimited(h)
	case fatal >= 0:
		return nil, answer.Errors[fatal].err()
	case err != nil || answer.Data == nil:
		return nil, &Error{Kind: Transient, Message: "GitHub's answer holds no data"}
	default:
		return answer.Errors, nil
	}
}

func (t *transport) failure(resp *http.Response, body []byte) *Error {
	said := cmp.Or(reason(body), resp.Status)
	switch code := resp.StatusCode; {
	case code == http.StatusUnauthorized:
		return &Error{Kind: BadToken, Message: fmt.Sprintf(
			"GitHub does not accept `%s` (%s); check that it is set to a credential that has not expired", t.token.Name, said)}
	case code == http.StatusNotFound, code == http.StatusGone:
		return &Error{Kind: NotFound, Message: said}
	case code >= http.StatusInternalServerError:
		return &Error{Kind: Transient, Message: "GitHub answered " + resp.Status}
	case code == http.StatusTooManyRequests, resp.Header.Get("Retry-After") != "", tooMuch.In(said):
		return t.rateLimited(resp.Header)
	default:
		return &Error{Kind: Refused, Message: said}
	}
}

// reason is the most exact thing that a failure's body says. A gateway's error page says nothing.
func reason(body []byte) string {
	var answer rest.ErrorResponse
	_ = json.Unmarshal(body, &answer)
	if len(answer.Errors) == 0 {
		return answer.Message
	}
	first := answer.Errors[0] // the outer message is only "Validation Failed"
	if first.Message == "" && first.Field != "" {
		return fmt.Sprintf("%s (%s: %s)", answer.Message, first.Field, first.Code)
	}
	return cmp.Or(first.Message, answer.Message)
}

// tooMuch is how GitHub words its limits. That on creating content can come as a fault of the input.
// "Rate limit" alone will not do, since a refusal can quote the name of a check.
var tooMuch = lazy.Compile(`API rate limit (already )?exceeded|exceeded a secondary rate limit|was submitted too quickly`)

func (t *transport) rateLimited(h http.Header) *Error {
	at := t.clock.now().Add(time.Minute)
	if seconds, err := strconv.Atoi(h.Get("Retry-After")); err == nil {
		at = t.clock.now().Add(time.Duration(seconds) * time.Second)
	} else if q, told := quotaOf(h); told && q.remaining == 0 {
		at = q.reset
	}
	return &Error{Kind: RateLimited, RetryAt: at, Message: fmt.Sprintf(
		"GitHub's rate limit for `%s` is used up until %s", t.token.Name, at.UTC().Format("15:04:05 UTC"))}
}
