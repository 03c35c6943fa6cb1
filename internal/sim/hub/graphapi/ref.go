package graphapi

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

func (v view) ref(name string) *object {
	name = strings.TrimPrefix(name, "refs/heads/")
	tip := v.repo.Branch(name)
	if tip == "" {
		return nil
	}
	return graph.New("Ref", v.branch(name, tip, nil), fields{
		"refUpdateRule": v.updateRule(name),
		"rules":         func(a *args) any { return v.rulesetRules(a, name) },
		"compare":       func(a *args) any { return v.comparison(tip, a.String("headRef")) },
	})
}

// refs lists branches. The query matches any part of a name.
func (v view) refs(a *args) any {
	if prefix := a.String("refPrefix"); prefix != "refs/heads/" {
		return fmt.Errorf("the simulator does not implement the refPrefix %q", prefix)
	}
	query := a.String("query")
	return graph.Page(a, forge.Filter(v.repo.Branches(), func(name string) bool { return strings.Contains(name, query) }), v.ref)
}

// headRef is a branch of the fork, with no rules, when the pull request comes from one.
func (v view) headRef(p *forge.Pull) *object {
	if p.Fork != nil {
		return graph.New("Ref", v.branch(p.HeadRef, p.Head, p.Fork), fields{"refUpdateRule": nil, "rules": graph.Connection(nil, itself)})
	}
	return v.ref(p.HeadRef)
}

// branch holds the fields of a branch of the repository, or of someone's fork.
func (v view) branch(name, tip string, fork *forge.Account) fields {
	return fields{
		"id":     refID + name,
		"name":   name,
		"target": graph.Lazy(v.commit, tip),
		"associatedPullRequests": func(a *args) any {
			return v.search(a, forge.Filter(v.repo.Issues, func(i *forge.Issue) bool {
				return isPull(i) && i.Pull.Fork == fork && i.Pull.HeadRef == name
			}))
		},
	}
}

func (v view) comparison(base, headRef string) any {
	head, ok := v.repo.Git.Resolve(headRef)
	if !ok {
		return graph.NotFound("Could not resolve head ref '%s'.", headRef)
	}
	return graph.New("", fields{"aheadBy": len(v.repo.Git.Range(base, head)), "behindBy": len(v.repo.Git.Range(head, base))})
}
