package github

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	gocmp "github.com/google/go-cmp/cmp"
)

// These tests give answers that the simulator does not. What it does give, the scenarios cover.

const graphQL = "POST /graphql"

// An answer is what the network says to one request.
type answer struct {
	to     string // the method and the path
	status int    // 200 if not set
	header http.Header
	body   string
	// hangs never answers, and stalls never ends the body.
	hangs, stalls bool
}

// A network answers requests in order, and fails the test on one that it does not expect.
type network struct {
	t        *testing.T
	answers  []answer
	requests []*http.Request
}

func (n *network) RoundTrip(req *http.Request) (*http.Response, error) {
	n.requests = append(n.requests, req)
	if name := req.Method + " " + req.URL.Path; len(n.answers) == 0 || n.answers[0].to != name {
		n.t.Errorf("unexpected request %s", name)
		return nil, errors.New("unexpected request")
	}
	a := n.answers[0]
	n.answers = n.answers[1:]
	var body io.Reader = strings.NewReader(a.body)
	switch {
	case a.hangs:
		_, err := stall{req.Context()}.Read(nil)
		return nil, err
	case a.stalls:
		body = io.MultiReader(body, stall{req.Context()})
	}
	resp := &http.Response{StatusCode: cmp.Or(a.status, http.StatusOK), Header: http.Header{}, Body: io.NopCloser(body), Request: req}
	resp.Status = http.StatusText(resp.StatusCode)
	if a.header != nil {
		resp.Header = a.header.Clone()
	}
	return resp, nil
}

type stall struct{ ctx context.Context }

func (s stall) Read([]byte) (int, error) {
	<-s.ctx.Done()
	return 0, s.ctx.Err()
}

// play runs a test on a made-up clock, which starts at midnight, and checks that every answer was asked for.
func play(t *testing.T, answers []answer, test func(*testing.T, *Client, *network)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		n := &network{t: t, answers: answers}
		c, err := New(Options{
			Network:    n,
			Host:       Host{API: "https://api.github.test", GraphQL: "https://api.github.test/graphql"},
			Repository: "acme/widgets", Token: Token{Name: "github-token", Value: "secret"}, Workflow: ".github/workflows/pr-autopilot.yml",
		})
		if err != nil {
			t.Fatal(err)
		}
		test(t, c, n)
		for _, unused := range n.answers {
			t.Errorf("no request was made to %s", unused.to)
		}
	})
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// failure is the failed request in an error. Any other error fails the test, since no caller knows what to do about one.
func failure(t *testing.T, err error) *Error {
	t.Helper()
	ours, ok := errors.AsType[*Error](err)
	if !ok {
		check(t, err)
	}
	return ours
}
