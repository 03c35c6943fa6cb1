package doctor

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rhysd/actionlint"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/workflow"
	"github.com/org/pr-autopilot/workflows"
)

func (e *exam) checkJobs(ours, model setup.Workflow) {
	uses := ours.Uses()
	if len(uses) == 0 {
		e.found(Unseen, "No job of %s names pr-autopilot in `uses`, so its permissions and secrets are not checked", ours.Path)
		return
	}
	e.given = map[string]string{}
	for _, use := range uses {
		maps.Copy(e.given, use.Given)
		if first := uses[0]; configOf(use) != configOf(first) {
			e.found(Failure, "The job %s reads %s, and %s reads %s", first.Job.ID.Value, configOf(first), use.Job.ID.Value, configOf(use)).
				fix("Give both the same `config`")
		}
		needed := model.Syntax.Permissions
		if use.Given["mode"] == "watch" {
			needed = workflow.Parse(workflows.TwoJobs).Jobs["watch"].Permissions
		} else if lacksSandbox(use) {
			e.found(Failure, "The job %s runs in a container, or off Linux, where there is no sandbox", use.Job.ID.Value).fix("Run it on ubuntu-latest")
		}
		granted := ours.Syntax.Permissions
		if use.Job.Permissions != nil {
			granted = use.Job.Permissions
		}
		if missing := ungranted(granted, needed); len(missing) > 0 {
			e.found(Failure, "The job %s lacks permissions", use.Job.ID.Value).fix("Add `%s` to its `permissions`", strings.Join(missing, ", "))
		}
	}
}

func configOf(use setup.Use) string { return path.Clean(cmp.Or(use.Given["config"], config.Path)) }

func lacksSandbox(use setup.Use) bool {
	labels := []string{use.Given["work-runs-on"]}
	if use.Job.RunsOn != nil {
		labels = workflow.Values(use.Job.RunsOn.Labels)
	}
	return use.Job.Container != nil || slices.ContainsFunc(labels, func(label string) bool {
		return workflow.Matches([]string{"ubuntu-slim", "macos*", "windows*"}, strings.ToLower(label))
	})
}

// ungranted counts a job with no permissions as having none, since the repository's default is to read contents alone.
func ungranted(granted, needed *actionlint.Permissions) []string {
	var missing []string
	for _, scope := range slices.Sorted(maps.Keys(needed.Scopes)) {
		has, wants := "", needed.Scopes[scope].Value.Value
		switch {
		case granted == nil:
		case granted.All != nil:
			has = strings.TrimSuffix(granted.All.Value, "-all")
		case granted.Scopes[scope] != nil:
			has = granted.Scopes[scope].Value.Value
		}
		if has != "write" && has != wants {
			missing = append(missing, scope+": "+wants)
		}
	}
	return missing
}
