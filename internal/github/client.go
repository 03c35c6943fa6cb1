// Package github reads and writes one repository through GitHub's GraphQL and
// REST APIs. It decides nothing. It may import pull, task, text and config.
package github

import (
	"context"
	"errors"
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
}

// Client talks to GitHub with one token.
type Client struct {
	opts        Options
	owner, name string
	meter       *meter

	// Only reads are retried. A write that timed out may have happened, and
	// the way to find out is to read again.
	queries, mutations *githubv4.Client
	reads, writes      *rest.Client
}

const (
	requestTimeout = time.Minute
	readRetries    = 2
)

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
	c := Client{opts: opts, owner: owner, name: name, meter: &meter{}}
	return c.connect(api), nil
}

// As returns a client that acts with another token.
func (c *Client) As(token Token) *Client {
	other := *c
	other.opts.Token = token
	return other.connect(c.reads.BaseURL)
}

func (c *Client) connect(api *url.URL) *Client {
	once := &transport{token: c.opts.Token, host: api.Host, meter: c.meter}
	retrying := &retryablehttp.RoundTripper{Client: &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: once, Timeout: requestTimeout, CheckRedirect: stayPut},
		RetryMax:     readRetries,
		RetryWaitMin: 200 * time.Millisecond,
		RetryWaitMax: 2 * time.Second,
		Backoff:      retryablehttp.DefaultBackoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(ctx context.Context, _ *http.Response, err error) (bool, error) {
			return ctx.Err() == nil && Is(err, Transient), nil
		},
	}}
	reading, writing := &http.Client{Transport: retrying}, &http.Client{Transport: once, Timeout: requestTimeout}
	c.queries = githubv4.NewEnterpriseClient(c.opts.Host.GraphQL, reading)
	c.mutations = githubv4.NewEnterpriseClient(c.opts.Host.GraphQL, writing)
	c.reads, c.writes = rest.NewClient(reading), rest.NewClient(writing)
	c.reads.BaseURL, c.writes.BaseURL = api, api
	return c
}

// stayPut leaves redirects to the outer client, since go-github wants to see those of a log.
func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// Now is GitHub's time. Every timestamp that we compare is GitHub's, so the
// runner's own clock, which may be off, only counts the time since its last answer.
func (c *Client) Now() time.Time { return c.meter.now() }

// RateLimitLow reports whether less than a fifth of the token's allowance is
// left. The repository's other workflows share it.
func (c *Client) RateLimitLow() bool { return c.meter.low() }

// Remote is the repository's address for git.
func (c *Client) Remote() string {
	return strings.TrimSuffix(c.opts.Host.Server, "/") + "/" + c.opts.Repository + ".git"
}

// Token is the credential that the client acts with.
func (c *Client) Token() Token { return c.opts.Token }

// during says what was being done, and strips the libraries' wrapping from one of our errors.
func during(doing string, err error) error {
	if err == nil {
		return nil
	}
	if ours, ok := errors.AsType[*Error](err); ok {
		err = ours
	}
	return fmt.Errorf("%s: %w", doing, err)
}
