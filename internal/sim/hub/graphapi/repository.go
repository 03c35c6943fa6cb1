package graphapi

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

func (v view) repository() *object {
	return graph.New("Repository", fields{
		"id":                 repoID,
		"name":               forge.Name,
		"nameWithOwner":      forge.FullName,
		"url":                v.repo.URL(),
		"isPrivate":          v.repo.Private,
		"defaultBranchRef":   graph.Lazy(v.ref, forge.DefaultBranch),
		"ref":                func(a *args) any { return v.ref(a.String("qualifiedName")) },
		"refs":               v.refs,
		"mergeCommitAllowed": v.repo.Allows("merge"),
		"squashMergeAllowed": v.repo.Allows("squash"),
		"rebaseMergeAllowed": v.repo.Allows("rebase"),
		"object":             v.gitObject,
		"label":              func(a *args) any { return label(v.repo.Label(a.String("name"))) },
		"issueOrPullRequest": v.numbered("an issue or pull request", func(*forge.Issue) bool { return true }),
		"issue":              v.numbered("an Issue", isIssue),
		"pullRequest":        v.numbered("a PullRequest", isPull),
		"issues":             func(a *args) any { return v.search(a, forge.Filter(v.repo.Issues, isIssue)) },
		"pullRequests":       v.searchPulls,
	})
}

func isIssue(i *forge.Issue) bool { return i.Pull == nil }
func isPull(i *forge.Issue) bool  { return i.Pull != nil }

func (v view) numbered(kind string, fits func(*forge.Issue) bool) func(*args) any {
	return func(a *args) any {
		issue := v.repo.IssueByNumber(a.Int("number"))
		if issue == nil || !fits(issue) {
			return graph.NotFound("Could not resolve to %s with the number of %d.", kind, a.Int("number"))
		}
		return v.issueOrPull(issue)
	}
}

func (v view) searchPulls(a *args) any {
	head, base := a.String("headRefName"), a.String("baseRefName")
	return v.search(a, forge.Filter(v.repo.Issues, func(i *forge.Issue) bool {
		return isPull(i) && (head == "" || i.Pull.HeadRef == head) && (base == "" || i.Pull.BaseRef == base)
	}))
}

// search applies states, labels and orderBy. One of the labels is enough.
func (v view) search(a *args, issues []*forge.Issue) any {
	states, labels := a.Strings("states"), a.Strings("labels")
	issues = forge.Filter(issues, func(i *forge.Issue) bool {
		return allows(states, string(i.State)) && (labels == nil || slices.ContainsFunc(labels, i.HasLabel))
	})
	order := a.Input("orderBy")
	switch field := order.String("field"); field {
	case "", "CREATED_AT":
	case "UPDATED_AT":
		slices.SortStableFunc(issues, func(x, y *forge.Issue) int { return x.UpdatedAt.Compare(y.UpdatedAt) })
	default:
		return fmt.Errorf("the simulator does not implement ordering by %s", field)
	}
	if order.String("direction") == "DESC" {
		slices.Reverse(issues)
	}
	return graph.Page(a, issues, v.issueOrPull)
}

// allows reports whether a filter lets a value through. One that was not given lets everything through.
func allows(filter []string, value string) bool {
	return filter == nil || slices.Contains(filter, value)
}
