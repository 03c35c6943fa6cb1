// Package hub serves a simulated GitHub on loopback, laid out like an Enterprise host: the REST and GraphQL APIs, git
// over HTTP, and job logs. It owns what is true of requests: authentication, rate limits, the request log and injected
// faults. It may import the forge, gitrepo, the schemas, the executor and its own children.
package hub

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
	"github.com/org/pr-autopilot/internal/sim/schema"
)

// A Hub is a running server. The repository's lock guards its fields and its methods, except Close.
type Hub struct {
	*forge.Repo

	// Requests holds every request so far, oldest first.
	Requests []Request
	// OnRead, if set, hears each GraphQL query just before it is answered, and whether the answer will lack a field.
	OnRead func(by *forge.Token, query string, partial bool)

	schema  *ast.Schema
	server  *httptest.Server
	logs    *logStore
	faults  []*Fault
	latency atomic.Int64
	quotas  map[quotaKey]*quota
	recent  map[*forge.Account][]paced
}

// A Request is an entry of the request log.
type Request struct {
	// Name is "POST /repos/acme/widgets/statuses/…", "query repository", "mutation addComment", "git fetch" or
	// "git push".
	Name string
	Git  bool
	// Write says that it asked for a change, whether or not that was made.
	Write  bool
	Status int
	// Points is its price in the hourly allowance of the GraphQL API.
	Points int
	// Body is empty for git.
	Body string
	// Took is how long the API took to answer, latency aside.
	Took time.Duration
}

// Start serves an empty repository whose git data lives in dir.
func Start(dir string) (*Hub, error) {
	graphQL, graphQLErr := schema.GraphQL()
	routes, restErr := restapi.Routes()
	repo, repoErr := forge.New(dir)
	if err := errors.Join(graphQLErr, restErr, repoErr); err != nil {
		return nil, err
	}
	h := &Hub{Repo: repo, schema: graphQL, logs: startLogStore(repo), quotas: map[quotaKey]*quota{}, recent: map[*forge.Account][]paced{}}

	mux := http.NewServeMux()
	mux.Handle("POST /api/graphql", h.api(h.graphQL))
	for _, route := range routes {
		mux.Handle(route.Pattern, h.api(h.rest(route)))
	}
	for _, root := range []string{"/" + forge.FullName, "/" + forge.FullName + ".git"} {
		mux.HandleFunc("GET "+root+"/info/refs", h.serveGit)
		mux.HandleFunc("POST "+root+"/git-upload-pack", h.serveGit)
		mux.HandleFunc("POST "+root+"/git-receive-pack", h.serveGit)
	}
	mux.Handle("/", h.api(func(r *http.Request, _ []byte) (operation, error) {
		return operation{}, fmt.Errorf("the simulator does not implement %s %s", r.Method, r.URL.Path)
	}))
	h.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(time.Duration(h.latency.Load()))
		mux.ServeHTTP(w, r)
	}))
	h.ServerURL = h.server.URL
	return h, nil
}

// Delay makes each later request take that much longer.
func (h *Hub) Delay(d time.Duration) { h.latency.Store(int64(d)) }

// GraphQLURL is the address of the GraphQL API.
func (h *Hub) GraphQLURL() string { return h.ServerURL + "/api/graphql" }

// Close stops the server.
func (h *Hub) Close() {
	defer h.Git.Close()
	h.server.Close()
	h.logs.server.Close()
}

// stamp gives a response the simulator's time, which is the only clock that agrees with the times in its data.
func stamp(w http.ResponseWriter, repo *forge.Repo) {
	w.Header().Set("Date", repo.Now().Format(http.TimeFormat))
}
