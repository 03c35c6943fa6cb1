package setup

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/rhysd/actionlint"

	"github.com/org/pr-autopilot/internal/workflow"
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
			all = append(all, Workflow{Path: file, Source: files[file], Syntax: workflow.Parse(files[file])})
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
