package graphapi

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

func (v view) issueOrPull(i *forge.Issue) *object {
	if i.Pull != nil {
		return v.pull(i.Pull)
	}
	return graph.New("Issue", v.post(&i.Post), v.issueFields(i), fields{
		"closedByPullRequestsReferences": func(a *args) any {
			return graph.Page(a, forge.Filter(v.repo.OpenPulls(), func(p *forge.Pull) bool { return p.Closes(i) }), v.pull)
		},
	})
}

// issueFields are those that issues and pull requests share.
func (v view) issueFields(i *forge.Issue) fields {
	return fields{
		"number":        i.Number,
		"title":         i.Title,
		"state":         i.State,
		"closed":        i.State != forge.Open,
		"locked":        i.Locked,
		"labels":        graph.Connection(i.Labels, label),
		"assignees":     graph.Connection(i.Assignees, user),
		"comments":      func(a *args) any { return graph.Page(a, forge.Shown(v.repo, i.Comments), v.comment) },
		"timelineItems": func(a *args) any { return v.timeline(a, i) },
	}
}

func label(l *forge.Label) *object {
	if l == nil {
		return nil
	}
	return graph.New("Label", identity(l.Identity), fields{"name": l.Name})
}

// recorded lists the kinds of timeline item that the forge keeps.
var recorded = []string{
	"LABELED_EVENT", "UNLABELED_EVENT", "COMMENT_DELETED_EVENT", "HEAD_REF_FORCE_PUSHED_EVENT",
	"READY_FOR_REVIEW_EVENT", "CONVERT_TO_DRAFT_EVENT", "BASE_REF_CHANGED_EVENT",
	"CROSS_REFERENCED_EVENT", "RENAMED_TITLE_EVENT",
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

func (v view) timeline(a *args, i *forge.Issue) any {
	types := a.Strings("itemTypes")
	if len(types) == 0 || slices.ContainsFunc(types, func(t string) bool { return !slices.Contains(recorded, t) }) {
		return fmt.Errorf("the simulator implements timelineItems only with itemTypes among %v", recorded)
	}
	items := forge.Filter(i.Timeline, func(item *forge.TimelineItem) bool {
		return slices.Contains(types, strings.ToUpper(wordStart.ReplaceAllString(item.Type, "_$0")))
	})
	// This connection's totalCount ignores the filter.
	total := len(i.Timeline) + len(i.Comments)
	return graph.Page(a, items, func(item *forge.TimelineItem) *object { return v.timelineItem(i, item) }, fields{"filteredCount": len(items), "totalCount": total})
}

// timelineItem offers every kind's fields. The schema says which of them a query may ask for.
func (v view) timelineItem(on *forge.Issue, item *forge.TimelineItem) *object {
	return graph.New(item.Type, identity(item.Identity), fields{
		"actor":           actor(item.Actor),
		"createdAt":       item.At,
		"label":           label(item.Label),
		"afterCommit":     graph.Lazy(v.commit, item.After),
		"source":          graph.Lazy(v.pull, item.Source),
		"willCloseTarget": func() any { return item.Source.Closes(on) },
	})
}
