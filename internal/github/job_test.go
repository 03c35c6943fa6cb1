package github

import (
	"io"
	"testing"
	"time"
)

const download = "GET /job-logs.txt"

var logAddress = answer{to: "GET /repos/acme/widgets/actions/jobs/7/logs", status: 302, header: movedTo("https://logs.test/job-logs.txt?sig=signature")}

func TestLogIsFetchedAgainAndWithoutTheToken(t *testing.T) {
	play(t, []answer{logAddress, {to: download, status: 503}, {to: download, body: "FAIL\n"}}, func(t *testing.T, c *Client, n *network) {
		body, err := c.Log(t.Context(), 7)
		check(t, err)
		defer body.Close()
		log, err := io.ReadAll(body)
		check(t, err)
		equal(t, "FAIL\n", string(log))
		equal(t, "", n.requests[2].Header.Get("Authorization"))
	})
}

func TestLogThatNeverStartsIsGivenUp(t *testing.T) {
	play(t, []answer{logAddress, {to: download, hangs: true}}, func(t *testing.T, c *Client, _ *network) {
		_, err := c.Log(t.Context(), 7)
		equal(t, &Error{Kind: Transient, Message: "the host of the log cannot be reached"}, failure(t, err))
		equal(t, 5*time.Minute, time.Since(midnight))
	})
}

func TestLogThatNeverEndsIsGivenUp(t *testing.T) {
	play(t, []answer{logAddress, {to: download, body: "FAIL\n", stalls: true}}, func(t *testing.T, c *Client, _ *network) {
		body, err := c.Log(t.Context(), 7)
		check(t, err)
		defer body.Close()
		if log, err := io.ReadAll(body); err == nil {
			t.Errorf("%q passed for the whole log", log)
		}
		equal(t, 5*time.Minute, time.Since(midnight))
	})
}
