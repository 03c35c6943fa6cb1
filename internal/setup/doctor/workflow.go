package doctor

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/rhysd/actionlint"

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
	model := setup.ParseWorkflows(map[string]string{setup.WorkflowPath: workflows.Caller})[0]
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
	e.sees(err)
	for _, problem := range problems {
		// The linter cannot know the labels of a repository's own runners.
		if !strings.Contains(problem, "self-hosted runner") {
			e.found(Failure, "%s:%s", ours.Path, problem).fix("Correct that line, or write the file anew with `pr-autopilot init --force`")
		}
	}
}

// checkTriggers compares with the file that users copy.
func (e *exam) checkTriggers(ours, model setup.Workflow) {
	for _, wanted := range model.Syntax.On {
		event := wanted.EventName()
		switch has := ours.Trigger(event).(type) {
		case nil:
			switch event {
			case "workflow_run":
			case "workflow_dispatch", "schedule":
				e.found(Failure, "It does not listen for `%s`, so some work is never started", event).fix("%s", addTrigger(event))
			default:
				e.found(Warning, "It does not listen for `%s`, so that waits for the sweep at best", event).fix("%s", addTrigger(event))
			}
		case *actionlint.WorkflowDispatchEvent:
			for _, input := range []string{"pr", "issue"} {
				if has.Inputs[input] == nil {
					e.found(Failure, "`workflow_dispatch` has no input `%s`, through which the work job is started", input).fix("Add `%s: {}` to its `inputs`", input)
				}
			}
		case *actionlint.WebhookEvent:
			// Only pull_request has a default that is less than all of its types.
			types := values(has.Types)
			if len(types) == 0 && event == "pull_request" {
				types = []string{"opened", "reopened", "synchronize"}
			}
			if missing := lacking(types, values(wanted.(*actionlint.WebhookEvent).Types)); len(types) > 0 && len(missing) > 0 {
				e.found(Warning, "`%s` lacks the types %s", event, strings.Join(missing, ", ")).
					fix("Write `types: [%s]`", strings.Join(append(types, missing...), ", "))
			}
			if event == "push" && !has.Branches.IsEmpty() && !matchesAny(values(has.Branches.Values), e.branch()) {
				e.found(Warning, "`push` leaves out %s, so a conflict waits for the sweep", e.branch()).fix("Add it to the `branches` of `push`")
			}
		}
	}
	if ours.Trigger("pull_request_target") != nil {
		e.found(Warning, "It listens for `pull_request_target`, which gives a fork's events the secrets").fix("Take that out; the autopilot does not need it")
	}
}

// addTrigger quotes the line of the file that users copy.
func addTrigger(event string) string {
	_, rest, _ := strings.Cut(workflows.Caller, "\n  "+event+":")
	line, _, _ := strings.Cut(rest, "\n")
	line, _, _ = strings.Cut(line, " #")
	return "Add `" + event + ":" + line + "` under `on`"
}

func (e *exam) checkWorkflowRun(ours setup.Workflow, all setup.Workflows) {
	var listed []string
	if trigger, ok := ours.Trigger("workflow_run").(*actionlint.WebhookEvent); ok {
		listed = values(trigger.Workflows)
	}
	for _, pattern := range listed {
		switch {
		case pattern == ours.Name():
			e.found(Failure, "`workflow_run` names the workflow itself, so GitHub refuses the file").fix("Take %q out of its `workflows`", pattern)
		case !slices.ContainsFunc(all.Names(), func(name string) bool { return matchesAny([]string{pattern}, name) }):
			e.found(Failure, "`workflow_run` names %q, and no workflow matches that", pattern).
				fix("Take it out of its `workflows`, or correct it; an entry is a pattern, so + ? [ ] and * need a backslash")
		}
	}
	for _, name := range all.CI().Names() {
		if !matchesAny(listed, name) {
			e.found(Warning, "`workflow_run` leaves out %q, so the end of that CI waits for the sweep", name).
				fix("Add %q to `workflow_run: {workflows: […], types: [completed]}`", setup.Literal(name))
		}
	}
}

func values(all []*actionlint.String) []string {
	words := make([]string, len(all))
	for i, s := range all {
		words[i] = s.Value
	}
	return words
}

func lacking(has, wanted []string) []string {
	return slices.DeleteFunc(wanted, func(w string) bool { return slices.Contains(has, w) })
}

// matchesAny is near enough to GitHub's filters. There a bare + repeats what is before it, so it never matches itself.
func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := doublestar.Match(strings.NewReplacer("{", `\{`, "}", `\}`, `\+`, "+", "+", "").Replace(pattern), name)
		return matched
	})
}
