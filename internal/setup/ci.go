package setup

import (
	"slices"
	"strings"

	"github.com/rhysd/actionlint"
)

// CI lists the other workflows whose runs are among a pull request's checks.
func (all Workflows) CI() Workflows {
	ours := all.OurPath()
	return slices.DeleteFunc(slices.Clone(all), func(w Workflow) bool { return w.Path == ours || !w.testsPulls() })
}

// Names lists each name once.
func (all Workflows) Names() []string {
	var names []string
	for _, w := range all {
		names = append(names, w.Name())
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (w Workflow) testsPulls() bool {
	if w.Trigger("pull_request") != nil || w.Trigger("pull_request_target") != nil {
		return true
	}
	// A push counts unless it is only of tags, or of branches that are named one by one.
	push, ok := w.Trigger("push").(*actionlint.WebhookEvent)
	switch {
	case !ok:
		return false
	case push.Branches.IsEmpty():
		return !push.BranchesIgnore.IsEmpty() || push.Tags.IsEmpty() && push.TagsIgnore.IsEmpty()
	default:
		return slices.ContainsFunc(push.Branches.Values, func(s *actionlint.String) bool { return strings.Contains(s.Value, "*") })
	}
}

// hasServices reports whether any job runs beside a database or the like.
func (all Workflows) hasServices() bool {
	for _, w := range all {
		for _, job := range w.Syntax.Jobs {
			if job.Services != nil {
				return true
			}
		}
	}
	return false
}
