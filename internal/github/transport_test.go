package github

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/text"
)

const (
	addLabel = "POST /repos/acme/widgets/issues/1/labels"
	getRun   = "GET /repos/acme/widgets/actions/runs/7"
	noLabel  = `{"data":{"repository":{"label":null}}}`
)

var midnight = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func limitedFor(d time.Duration) *Error {
	at := midnight.Add(d)
	return &Error{Kind: RateLimited, RetryAt: at, Message: "GitHub's rate limit for `github-token` is used up until " + at.Format("15:04:05 UTC")}
}

// left is the header that says how much remains of 1,000 for the coming hour.
func left(resource string, remaining int) http.Header {
	return http.Header{
		"X-Ratelimit-Resource": {resource}, "X-Ratelimit-Limit": {"1000"}, "X-Ratelimit-Remaining": {fmt.Sprint(remaining)},
		"X-Ratelimit-Reset": {fmt.Sprint(midnight.Add(time.Hour).Unix())},
	}
}

func movedTo(url string) http.Header { return http.Header{"Location": {url}} }

func TestWriteIsSentOnce(t *testing.T) {
	tests := []struct {
		name   string
		answer answer
		want   *Error
	}{
		{"a gateway fails", answer{status: 502, body: "<html>"}, &Error{Kind: Transient, Message: "GitHub answered Bad Gateway"}},
		{"no answer comes", answer{hangs: true}, &Error{Kind: Transient, Message: "GitHub cannot be reached: context deadline exceeded"}},
		{"the answer stalls", answer{stalls: true}, &Error{Kind: Transient, Message: "GitHub's answer was cut off: context deadline exceeded"}},
		{
			"a redirect would turn it into a read",
			answer{status: 301, header: movedTo("https://api.github.test/repositories/2/issues/9/labels")},
			&Error{Kind: NotFound, Message: "it has moved to https://api.github.test/repositories/2/issues/9/labels"},
		},
		{
			"the reason is a string",
			answer{status: 422, body: `{"message":"Validation Failed","errors":["Labels are limited to 100"]}`},
			&Error{Kind: Refused, Message: "Labels are limited to 100"},
		},
		{
			"the reason is a field and a code",
			answer{status: 422, body: `{"message":"Validation Failed","errors":[{"field":"name","code":"invalid"}]}`},
			&Error{Kind: Refused, Message: "Validation Failed (name: invalid)"},
		},
		{
			"the hour's limit is used up",
			answer{status: 403, header: left("core", 0), body: `{"message":"API rate limit exceeded"}`}, limitedFor(time.Hour),
		},
		{
			"a secondary limit in other words",
			answer{status: 403, header: http.Header{"Retry-After": {"90"}}, body: `{"message":"Slow down."}`}, limitedFor(90 * time.Second),
		},
		{
			"a refusal that only mentions a limit",
			answer{status: 405, body: `{"message":"Required status check \"rate limit tests\" is expected."}`},
			&Error{Kind: Refused, Message: `Required status check "rate limit tests" is expected.`},
		},
		{
			"a limit worded as a fault of the input",
			answer{status: 422, body: `{"message":"Validation Failed","errors":[{"message":"was submitted too quickly"}]}`}, limitedFor(time.Minute),
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tt.answer.to = addLabel
			play(t, []answer{tt.answer}, func(t *testing.T, c *Client, _ *network) {
				equal(t, tt.want, failure(t, c.Label(t.Context(), 1, "bug", true)))
			})
		})
	}
}

func TestQueryIsRetriedWhileItMayPass(t *testing.T) {
	tests := []struct {
		name    string
		answers []answer
		want    *Error
	}{
		{"after no answer", []answer{{hangs: true}, {body: noLabel}}, nil},
		{"after an empty answer", []answer{{}, {body: `{"data":null}`}, {body: noLabel}}, nil},
		{"after an error with no place", []answer{{body: `{"errors":[{"message":"Something went wrong"}]}`}, {body: noLabel}}, nil},
		{"twice at most", slices.Repeat([]answer{{status: 504}}, 3), &Error{Kind: Transient, Message: "GitHub answered Gateway Timeout"}},
		{"not after a secondary limit", []answer{{body: `{"errors":[{"message":"You have exceeded a secondary rate limit."}]}`}}, limitedFor(time.Minute)},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			for i := range tt.answers {
				tt.answers[i].to = graphQL
			}
			play(t, tt.answers, func(t *testing.T, c *Client, _ *network) {
				_, err := c.HasLabel(t.Context(), "bug")
				equal(t, tt.want, failure(t, err))
			})
		})
	}
}

func TestRedirectsKeepTheTokenAtHome(t *testing.T) {
	play(t, []answer{
		{to: addLabel, status: 307, header: movedTo("https://api.github.test/repositories/1/issues/1/labels")},
		{to: "POST /repositories/1/issues/1/labels", status: 307, header: movedTo("https://elsewhere.test/labels")},
		{to: "POST /labels", body: `[]`},
	}, func(t *testing.T, c *Client, n *network) {
		check(t, c.Label(t.Context(), 1, "bug", true))
		var sent []string
		for _, req := range n.requests {
			sent = append(sent, req.Header.Get("Authorization"))
		}
		equal(t, []string{"Bearer secret", "Bearer secret", ""}, sent)
	})
}

func TestRequestAfterTheLastOfTheHourIsRateLimited(t *testing.T) {
	play(t, []answer{
		{to: getRun, header: left("core", 0), body: `{}`},
		{to: getRun, status: 403, header: left("core", 0), body: `{"message":"API rate limit exceeded"}`},
	}, func(t *testing.T, c *Client, _ *network) {
		_, err := c.RunAlive(t.Context(), 7)
		check(t, err)
		_, err = c.RunAlive(t.Context(), 7)
		equal(t, limitedFor(time.Hour), failure(t, err))
	})
}

func TestAllowanceIsKeptForEachAPIAndToken(t *testing.T) {
	play(t, []answer{
		{to: graphQL, header: left("graphql", 199), body: noLabel},
		{to: getRun, header: left("core", 900), body: `{}`},
		{to: graphQL, header: left("graphql", 900), body: noLabel},
		{to: getRun, header: http.Header{"Date": {midnight.Add(time.Hour).Format(http.TimeFormat)}}, body: `{}`},
	}, func(t *testing.T, c *Client, _ *network) {
		var low []bool
		after := func(_ bool, err error) {
			check(t, err)
			low = append(low, c.RateLimitLow())
		}
		after(c.HasLabel(t.Context(), "bug"))
		after(c.RunAlive(t.Context(), 7))
		after(c.As(Token{Name: "push-token", Value: "other"}).HasLabel(t.Context(), "bug"))
		after(c.RunAlive(t.Context(), 7))
		equal(t, []bool{true, true, true, false}, low)
	})
}

func TestBatchThatFailsValidationFailsWhole(t *testing.T) {
	const message = "Field 'dequeuePullRequest' doesn't exist on type 'Mutation'"
	body := `{"errors":[{"path":["mutation","m1"],"extensions":{"code":"undefinedField"},"message":"` + message + `"}]}`
	play(t, []answer{{to: graphQL, body: body}}, func(t *testing.T, c *Client, _ *network) {
		errs := c.Apply(t.Context(), Comment("PR_1", text.Trusted("Held.")), Dequeue("PR_1"))
		want := &Error{Kind: Refused, Message: message}
		equal(t, []*Error{want, want}, []*Error{failure(t, errs[0]), failure(t, errs[1])})
	})
}
