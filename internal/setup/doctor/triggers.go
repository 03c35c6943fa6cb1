package doctor

import (
	"slices"
	"strings"

	"github.com/rhysd/actionlint"

	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/workflow"
	"github.com/org/pr-autopilot/workflows"
)

// checkTriggers compares with the file that users copy.
func (e *exam) checkTriggers(ours, model setup.Workflow) {
	for _, wanted := range model.Syntax.On {
		if has := ours.Trigger(wanted.EventName()); has == nil {
			e.lacksTrigger(wanted.EventName())
		} else {
			e.checkTrigger(has, wanted)
		}
	}
	if ours.Trigger("pull_request_target") != nil {
		e.found(Warning, "It listens for `pull_request_target`, which gives a fork's events the secrets").fix("Take that out; the autopilot does not need it")
	}
}

func (e *exam) lacksTrigger(event string) {
	switch event {
	case "workflow_run": // checkWorkflowRun knows whether there is any CI to listen for
	case "workflow_dispatch", "schedule":
		e.found(Failure, "It does not listen for `%s`, so some work is never started", event).fix("%s", addTrigger(event))
	default:
		e.found(Warning, "It does not listen for `%s`, so that waits for the sweep at best", event).fix("%s", addTrigger(event))
	}
}

func (e *exam) checkTrigger(has, wanted actionlint.Event) {
	event, types := has.EventName(), typesOf(has)
	missing := slices.DeleteFunc(typesOf(wanted), func(t string) bool { return slices.Contains(types, t) })
	if len(types) > 0 && len(missing) > 0 {
		e.found(Warning, "`%s` lacks the types %s", event, strings.Join(missing, ", ")).
			fix("Write `types: [%s]`", strings.Join(append(types, missing...), ", "))
	}
	switch has := has.(type) {
	case *actionlint.WorkflowDispatchEvent:
		for _, input := range []string{"pr", "issue"} {
			if has.Inputs[input] == nil {
				e.found(Failure, "`workflow_dispatch` has no input `%s`, through which the work job is started", input).fix("Add `%s: {}` to its `inputs`", input)
			}
		}
	case *actionlint.WebhookEvent:
		if event == "push" && !workflow.HearsPush(has, e.branch()) {
			e.found(Warning, "`push` leaves out %s, so a conflict waits for the sweep", e.branch()).fix("Add it to the `branches` of `push`")
		}
	}
}

// typesOf is empty for a trigger that hears all of its event's types.
func typesOf(trigger actionlint.Event) []string {
	switch trigger := trigger.(type) {
	case *actionlint.RepositoryDispatchEvent:
		return workflow.Values(trigger.Types)
	case *actionlint.WebhookEvent:
		if len(trigger.Types) == 0 && trigger.EventName() == "pull_request" {
			return []string{"opened", "reopened", "synchronize"} // its default
		}
		return workflow.Values(trigger.Types)
	default:
		return nil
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
		listed = workflow.Values(trigger.Workflows)
	}
	for _, pattern := range listed {
		switch {
		case strings.HasPrefix(pattern, "!"):
		case pattern == ours.Name():
			e.found(Failure, "`workflow_run` names the workflow itself, so GitHub refuses the file").fix("Take %q out of its `workflows`", pattern)
		case !slices.ContainsFunc(all.Names(), func(name string) bool { return workflow.Matches([]string{pattern}, name) }):
			e.found(Failure, "`workflow_run` names %q, and no workflow matches that", pattern).
				fix("Take it out of its `workflows`, or correct it; an entry is a pattern, so + ? [ ] and * need a backslash")
		}
	}
	for _, name := range all.CI().Names() {
		if !workflow.Matches(listed, name) {
			e.found(Warning, "`workflow_run` leaves out %q, so the end of that CI waits for the sweep", name).
				fix("Add %q to `workflow_run: {workflows: […], types: [completed]}`", workflow.Literal(name))
		}
	}
}
