// Package graphapi holds the tables of GitHub's GraphQL API: one function for each type, one line for each field. It
// may import the executor, the forge and gitrepo.
package graphapi

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

type (
	object = graph.Object
	fields = graph.Fields
	args   = graph.Args
)

// A view is the repository as one token sees it.
type view struct {
	repo   *forge.Repo
	viewer *forge.Token
}

// Root returns the object that the request starts from. Remaining is the caller's allowance, with this request paid for.
func Root(repo *forge.Repo, viewer *forge.Token, request *graph.Request, remaining int) *graph.Object {
	v := view{repo: repo, viewer: viewer}
	if request.IsMutation() {
		return v.mutation()
	}
	return graph.New("Query", fields{
		"viewer":     user(viewer.Account),
		"repository": v.findRepository,
		"node":       func(a *args) any { return v.node(a.String("id")) },
		"rateLimit": graph.New("", fields{
			"remaining": remaining,
			"cost":      request.Cost(),
		}),
	})
}

func (v view) findRepository(a *args) any {
	name := a.String("owner") + "/" + a.String("name")
	if !strings.EqualFold(name, forge.FullName) {
		return graph.NotFound("Could not resolve to a Repository with the name '%s'.", name)
	}
	return v.repository()
}

// Things that git names have no number, so their node ids hold the name.
const (
	commitID = "C_"
	rollupID = "SCR_"
	refID    = "REF_"
	repoID   = "R_" + forge.Name
)

func (v view) node(id string) any {
	switch node := v.repo.Node(id).(type) {
	case *forge.Issue:
		return v.issueOrPull(node)
	case *forge.Thread:
		return v.thread(node)
	case *forge.Check:
		return v.check(node)
	case nil:
	default:
		return fmt.Errorf("the simulator does not implement finding a %T by its node id", node)
	}
	prefix, name, _ := strings.Cut(id, "_")
	commit, exists := v.repo.Git.Resolve(name)
	switch prefix += "_"; {
	case prefix == commitID && exists:
		return v.commit(commit)
	case prefix == rollupID && exists:
		return v.rollup(commit)
	case prefix == refID && exists:
		return v.ref(name)
	}
	return unknownNode(id)
}

func unknownNode(id string) error {
	return graph.NotFound("Could not resolve to a node with the global id of '%s'", id)
}

// itself is the view of a list of objects.
func itself(o *object) *object { return o }

// guarded is a field that the viewer can see only with read access to the scope.
func (v view) guarded(scope forge.Scope, value func() any) func() any {
	return func() any {
		if err := v.viewer.Need(forge.Read, scope); err != nil {
			return typed(err)
		}
		return value()
	}
}

// typed gives a refusal the type that it has in the GraphQL API.
func typed(err error) error {
	refusal, ok := errors.AsType[*forge.Refusal](err)
	if !ok {
		return err
	}
	types := map[int]string{
		http.StatusForbidden:           "FORBIDDEN",
		http.StatusNotFound:            "NOT_FOUND",
		http.StatusUnprocessableEntity: "UNPROCESSABLE",
	}
	return &graph.Error{Type: types[refusal.Status], Message: refusal.Message}
}
