// Package setup installs the autopilot in a repository: it looks at what is
// there, drafts the workflow and the config, and says what is left to do. It
// may import any package but pilot and cli.
package setup

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/rhysd/actionlint"
)

// Where workflows live, and where ours does unless someone chose otherwise.
const (
	WorkflowDir  = ".github/workflows"
	WorkflowPath = WorkflowDir + "/pr-autopilot.yml"
)

// Workflow is one workflow file.
type Workflow struct {
	Path, Source string
	// Syntax is as much as could be parsed, and never nil.
	Syntax *actionlint.Workflow
}

// Workflows are a repository's, in the order of their paths.
type Workflows []Workflow

// ParseWorkflows takes the text of files by their paths, and passes over those that GitHub would.
func ParseWorkflows(files map[string]string) Workflows {
	var all Workflows
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if ext := path.Ext(file); ext == ".yml" || ext == ".yaml" {
			syntax, _ := actionlint.Parse([]byte(files[file])) // it may be behind GitHub's own parser
			all = append(all, Workflow{Path: file, Source: files[file], Syntax: cmp.Or(syntax, &actionlint.Workflow{})})
		}
	}
	return all
}

// ReadWorkflows reads those of a checkout.
func ReadWorkflows(checkout fs.FS) Workflows {
	files := map[string]string{}
	paths, _ := fs.Glob(checkout, WorkflowDir+"/*") // only a pattern can be at fault
	for _, file := range paths {
		if source, err := fs.ReadFile(checkout, file); err == nil {
			files[file] = string(source)
		}
	}
	return ParseWorkflows(files)
}

// Ours finds the workflow that runs the autopilot.
func (all Workflows) Ours() (Workflow, bool) {
	for _, isIt := range []func(Workflow) bool{func(w Workflow) bool { return w.Path == WorkflowPath }, Workflow.runsAutopilot} {
		if i := slices.IndexFunc(all, isIt); i >= 0 {
			return all[i], true
		}
	}
	return Workflow{}, false
}

// OurPath is where that workflow is, or would be.
func (all Workflows) OurPath() string {
	ours, _ := all.Ours()
	return cmp.Or(ours.Path, WorkflowPath)
}

// Name is what workflow_run knows the workflow by.
func (w Workflow) Name() string {
	if w.Syntax.Name == nil {
		return w.Path
	}
	return w.Syntax.Name.Value
}

// Trigger is how the workflow listens for an event, or nil.
func (w Workflow) Trigger(event string) actionlint.Event {
	if i := slices.IndexFunc(w.Syntax.On, func(e actionlint.Event) bool { return e.EventName() == event }); i >= 0 {
		return w.Syntax.On[i]
	}
	return nil
}

// Use is a job that runs the autopilot, by the reusable workflow or by the action.
type Use struct {
	Job *actionlint.Job
	// Given holds the inputs and secrets that it passes, as written.
	Given map[string]string
}

// Uses lists them.
func (w Workflow) Uses() []Use {
	ours := regexp.MustCompile(`^[^/]+/pr-autopilot(/\.github/workflows/autopilot\.yml)?@`)
	isOurs := func(uses *actionlint.String) bool { return uses != nil && ours.MatchString(uses.Value) }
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
