package graphapi

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// repository is the repository itself, or the little that is known of a fork.
func (v view) repository(owner string) *object {
	common := fields{
		"id":            repoID + owner,
		"name":          forge.Name,
		"nameWithOwner": owner + "/" + forge.Name,
		"url":           v.repo.ServerURL + "/" + owner + "/" + forge.Name,
		"isPrivate":     v.repo.Private,
		"isFork":        owner != forge.Owner,
		"isArchived":    false,
	}
	if owner != forge.Owner {
		return graph.New("Repository", common, fields{"owner": v.user(v.repo.Account(owner))})
	}
	return graph.New("Repository", common, fields{
		"databaseId":         forge.RepoID,
		"owner":              graph.New("Organization", fields{"login": owner}),
		"defaultBranchRef":   graph.Lazy(v.ref, forge.DefaultBranch),
		"ref":                func(a *args) any { return v.ref(a.String("qualifiedName")) },
		"refs":               v.refs,
		"mergeCommitAllowed": v.repo.Allows("merge"),
		"squashMergeAllowed": v.repo.Allows("squash"),
		"rebaseMergeAllowed": v.repo.Allows("rebase"),
		"object":             v.gitObject,
		"label":              func(a *args) any { return v.label(v.repo.Label(a.String("name"))) },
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
	return ordered(a, issues, v.issueOrPull)
}

// allows reports whether a filter lets a value through. One that was not given lets everything through.
func allows(filter []string, value string) bool {
	return filter == nil || slices.Contains(filter, value)
}

// ordered pages posts, which come in the order of their creation, as orderBy asks.
func ordered[T interface{ AsPost() *forge.Post }](a *args, posts []T, view func(T) *object) any {
	order := a.Input("orderBy")
	posts = slices.Clone(posts)
	switch field := order.String("field"); field {
	case "", "CREATED_AT":
	case "UPDATED_AT":
		slices.SortStableFunc(posts, func(x, y T) int { return x.AsPost().UpdatedAt.Compare(y.AsPost().UpdatedAt) })
	default:
		return fmt.Errorf("the simulator does not implement ordering by %s", field)
	}
	if order.String("direction") == "DESC" {
		slices.Reverse(posts)
	}
	return graph.Page(a, posts, view)
}
