package doctor

import (
	"context"
	"path"
	"strings"

	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/workflow"
	"github.com/org/pr-autopilot/workflows"
)

func (e *exam) checkWorkflow(ctx context.Context) {
	all := e.Workflows
	live, published := all.Ours()
	if e.Checkout != nil {
		local := setup.ReadWorkflows(e.Checkout)
		if _, has := local.Ours(); has {
			all = local
		}
	}
	ours, exists := all.Ours()
	if !exists {
		e.found(Failure, "No workflow runs the autopilot").run("pr-autopilot init")
		return
	}

	before := len(e.findings)
	switch {
	case !published:
		e.found(Failure, "%s is not on %s yet, and GitHub starts it only from there", ours.Path, e.branch()).run(setup.Publish(".github"))
	case !sameText(ours.Source, live.Source):
		e.found(Warning, "%s differs from that on %s, and yours is the one checked here", ours.Path, e.branch()).fix("Push it, or pull")
	}
	if published {
		if state, err := e.GitHub.WorkflowState(ctx); e.sees(err) && state != "active" {
			e.found(Failure, "GitHub has switched it off (%s)", state).run(e.gh.EnableWorkflow(path.Base(live.Path)))
		}
	}
	e.lint(ours)
	if len(ours.Syntax.Jobs) == 0 {
		return
	}
	model := setup.Workflow{Syntax: workflow.Parse(workflows.Caller)}
	e.checkTriggers(ours, model)
	e.checkWorkflowRun(ours, all)
	e.checkJobs(ours, model)
	if len(e.findings) == before {
		e.found(OK, "%s is valid, and has every trigger and permission", ours.Path)
	}
}

// sameText overlooks the line endings that git changes on Windows.
func sameText(a, b string) bool {
	return strings.ReplaceAll(a, "\r\n", "\n") == strings.ReplaceAll(b, "\r\n", "\n")
}

func (e *exam) lint(ours setup.Workflow) {
	problems, err := workflow.Lint(ours.Source)
	if !e.sees(err) {
		return
	}
	for _, problem := range problems {
		// The linter cannot know the labels of a repository's own runners.
		if !strings.Contains(problem, "self-hosted runner") {
			e.found(Failure, "%s:%s", ours.Path, problem).fix("Correct that line, or write the file anew with `pr-autopilot init --force`")
		}
	}
}
