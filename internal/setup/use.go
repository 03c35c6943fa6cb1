package setup

import (
	"maps"
	"slices"

	"github.com/rhysd/actionlint"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// Use is a job that runs the autopilot, by the reusable workflow or by the action.
type Use struct {
	Job *actionlint.Job
	// Given holds the inputs and secrets that it passes, as written.
	Given map[string]string
}

// autopilot matches the action and the reusable workflow, under any owner.
var autopilot = lazy.Compile(`^[^/]+/pr-autopilot(/\.github/workflows/autopilot\.yml)?@`)

// Uses lists the jobs that run the autopilot.
func (w Workflow) Uses() []Use {
	isOurs := func(uses *actionlint.String) bool { return uses != nil && autopilot.In(uses.Value) }
	var uses []Use
	for _, id := range slices.Sorted(maps.Keys(w.Syntax.Jobs)) {
		use := Use{Job: w.Syntax.Jobs[id], Given: map[string]string{}}
		if call := use.Job.WorkflowCall; call != nil && isOurs(call.Uses) {
			for name, input := range call.Inputs {
				use.Given[name] = input.Value.Value
			}
			for name, secret := range call.Secrets {
				use.Given[name] = secret.Value.Value
			}
			uses = append(uses, use)
		}
		for _, action := range actionsOf(use.Job) {
			if isOurs(action.Uses) {
				for name, input := range action.Inputs {
					use.Given[name] = input.Value.Value
				}
				uses = append(uses, use)
			}
		}
	}
	return uses
}

func (w Workflow) runsAutopilot() bool { return len(w.Uses()) > 0 && w.Trigger("workflow_call") == nil }

func actionsOf(job *actionlint.Job) []*actionlint.ExecAction {
	var actions []*actionlint.ExecAction
	for _, step := range job.Steps {
		if action, ok := step.Exec.(*actionlint.ExecAction); ok && action.Uses != nil {
			actions = append(actions, action)
		}
	}
	return actions
}
