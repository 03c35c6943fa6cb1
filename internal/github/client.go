// Package github reads and writes one repository through GitHub's GraphQL and
// REST APIs. It decides nothing. It may import pull, task, text, config and the clients of the two APIs.
package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	rest "github.com/google/go-github/v66/github"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/shurcooL/githubv4"
)

// Host is where GitHub is: github.com, or an Enterprise server.
type Host struct {
	API     string
	GraphQL string
	Server  string
}

// Token is a credential, and the name under which the user gave it to us.
type Token struct {
	Name  string
	Value string
}

// Options say which repository a client serves.
type Options struct {
	Host       Host
	Repository string // owner/name
	Token      Token
	// Workflow is the path of our own workflow file. Its jobs and runs are left out of every reading.
	Workflow string
	// Config is the path of the config file on the default branch, if not the usual one.
	Config string
	// Network carries the requests.
	Network http.RoundTripper
}

// Client talks to GitHub with one token.
type Client struct {
	opts        Options
	owner, name string
	api         *url.URL
	network     http.RoundTripper
	clock       *clock
	allowance   *allowance

	// Only reads are retried. A write that timed out may have happened, and
	// the way to find out is to read again.
	queries, mutations *githubv4.Client
	reads, writes      *rest.Client
}

// New makes a client. It sends nothing yet.
func New(opts Options) (*Client, error) {
	owner, name, ok := strings.Cut(opts.Repository, "/")
	if !ok || owner == "" || name == "" {
		return nil, fmt.Errorf("the repository %q is not of the form owner/name", opts.Repository)
	}
	api, err := url.Parse(strings.TrimSuffix(opts.Host.API, "/") + "/")
	if err != nil {
		return nil, fmt.Errorf("the address of GitHub's API: %w", err)
	}
	c := Client{opts: opts, owner: owner, name: name, api: api, network: opts.Network, clock: &clock{}}
	return c.As(opts.Token), nil
}

// As returns a client that acts with another token.
func (c *Client) As(token Token) *Client {
	as := *c
	as.opts.Token, as.allowance = token, &allowance{quotas: map[string]quota{}}
	once := &transport{network: c.network, token: token, host: c.api.Host, clock: c.clock, allowance: as.allowance}
	again := retrying(once, func(ctx context.Context, _ *http.Response, err error) (bool, error) {
		return ctx.Err() == nil && Is(err, Transient), nil
	})
	reading, writing := &http.Client{Transport: again, CheckRedirect: keepMethod}, &http.Client{Transport: once, CheckRedirect: keepMethod}
	as.queries = githubv4.NewEnterpriseClient(c.opts.Host.GraphQL, reading)
	as.mutations = githubv4.NewEnterpriseClient(c.opts.Host.GraphQL, writing)
	as.reads, as.writes = rest.NewClient(reading), rest.NewClient(writing)
	as.reads.BaseURL, as.writes.BaseURL = c.api, c.api
	return &as
}

// retrying tries a request three times at most. It leaves redirects to its caller, since go-github wants to see that of a log.
func retrying(once http.RoundTripper, policy retryablehttp.CheckRetry) http.RoundTripper {
	return &retryablehttp.RoundTripper{Client: &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: once, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
		RetryMax:     2,
		RetryWaitMin: 200 * time.Millisecond,
		RetryWaitMax: 2 * time.Second,
		Backoff:      retryablehttp.DefaultBackoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry:   policy,
	}}
}

const maxRedirects = 10

// keepMethod refuses a redirect that net/http would follow with a GET, whose success would pass for the write's.
func keepMethod(req *http.Request, via []*http.Request) error {
	if req.Method != via[0].Method || len(via) >= maxRedirects {
		return &Error{Kind: NotFound, Message: "it has moved to " + req.URL.String()}
	}
	return nil
}

// get reads a path under the repository's, where the library has no call that will do.
func (c *Client) get(ctx context.Context, path string, into any) error {
	req, err := c.reads.NewRequest(http.MethodGet, "repos/"+c.opts.Repository+"/"+path, nil)
	if err == nil {
		_, err = c.reads.Do(ctx, req, into)
	}
	return err
}

// Now is GitHub's time.
func (c *Client) Now() time.Time { return c.clock.now() }

// RateLimitLow reports whether less than a fifth of the token's allowance is
// left in either API. The repository's other workflows share it.
func (c *Client) RateLimitLow() bool { return c.allowance.low(c.Now()) }

// Remote is the repository's address for git.
func (c *Client) Remote() string {
	return strings.TrimSuffix(c.opts.Host.Server, "/") + "/" + c.opts.Repository + ".git"
}

// Token is the credential that the client acts with.
func (c *Client) Token() Token { return c.opts.Token }
