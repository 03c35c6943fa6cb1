package forge

import (
	"fmt"
	"path"
	"strings"
)

// The autopilot's own workflow. It is the one that events start and that can be dispatched.
const (
	OwnWorkflowName = "pr-autopilot"
	OwnWorkflowPath = ".github/workflows/pr-autopilot.yml"
)

// What the autopilot's status and state comment are known by.
const (
	OwnContext  = "pr-autopilot"
	StateMarker = "<!-- pr-autopilot:state "
)

const maxAttempts = 51

// A Workflow is a workflow file.
type Workflow struct {
	Identity
	Name, Path string
}

// A Run is one run of a workflow.
type Run struct {
	Identity
	Workflow *Workflow
	Suite    *Suite
	URL      string
	Event    string
	Actor    *Account
	Attempt  int
	// Parked says that it waits for a writer's approval, and has no jobs.
	Parked bool
	// Reruns counts the reruns that were asked for through the API.
	Reruns int
	// Fork says that the commit came from a fork, so the run lists no pull request.
	Fork bool

	// silent says that its end starts no workflow.
	silent bool
}

// Workflow returns the workflow with the given name. Its file is named after it.
func (r *Repo) Workflow(name string) *Workflow {
	w := Last(r.workflows, func(w *Workflow) bool { return w.Name == name })
	if w == nil {
		w = &Workflow{Name: name, Path: ".github/workflows/" + strings.ToLower(strings.ReplaceAll(name, " ", "-")) + ".yml"}
		w.Identity = r.identify("W", w)
		r.workflows = append(r.workflows, w)
	}
	return w
}

// StartRun starts a run of a workflow, with no jobs yet.
func (r *Repo) StartRun(w *Workflow, event string, actor *Account, commit, branch string) *Run {
	run := &Run{Workflow: w, Event: event, Actor: actor, Attempt: 1}
	run.Suite = r.addSuite(r.Account(ActionsBot), commit, branch)
	run.Suite.Run, run.Identity = run, r.identify("WFR", run)
	run.URL = fmt.Sprintf("%s/actions/runs/%d", r.URL(), run.ID)
	if issue := r.issueAt(commit); issue != nil {
		run.Fork = issue.Pull.Fork != nil
	}
	return run
}

// Park holds a run that has no jobs until a writer approves it. Reporting a job releases it.
func (r *Repo) Park(run *Run) {
	run.Parked = true
	by := &Token{Account: run.Suite.App}
	r.tell(r.issueAt(run.Suite.Commit), by, "", "parked the %s run on %.7s until a writer approves it", run.Workflow.Name, run.Suite.Commit)
	if r.Quirks[ParkedRunsEnd] && run.Workflow.Name != OwnWorkflowName {
		r.raiseCompleted(run.Suite)
	}
}

// Runs lists the workflow runs, oldest first.
func (r *Repo) Runs() []*Run {
	var runs []*Run
	for _, s := range r.Suites {
		if s.Run != nil {
			runs = append(runs, s.Run)
		}
	}
	return runs
}

func (r *Repo) jobID(c *Check) int64 {
	if r.Quirks[SeparateJobIDs] {
		return c.ID + firstID
	}
	return c.ID
}

// Job returns the Actions job with an id, or nil.
func (r *Repo) Job(id int64) *Check {
	for _, run := range r.Runs() {
		if job := Last(run.Suite.Checks, func(c *Check) bool { return r.jobID(c) == id }); job != nil {
			return job
		}
	}
	return nil
}

// Rerun queues again the jobs of a run that did not pass.
func (r *Repo) Rerun(by *Token, run *Run) error {
	if err := by.needWriter(Actions); err != nil {
		return err
	}
	failed := Filter(run.Suite.Latest(), func(c *Check) bool { return !c.Outcome.Passed() })
	switch {
	case !run.Suite.Outcome().Done():
		return Forbidden("This workflow is already running")
	case len(failed) == 0 || run.Attempt >= maxAttempts:
		return Forbidden("This workflow run cannot be retried")
	}
	run.Attempt++
	run.Reruns++
	run.silent = r.Quirks[SilentReruns] && by.Kind == JobToken
	for _, c := range failed {
		r.setCheck(run.Suite, Report{Name: c.Name, Outcome: Queued, Step: c.Step})
	}
	r.tell(r.issueAt(run.Suite.Commit), by, "", "reran the failed jobs of %s", run.Workflow.Name)
	r.raise(r.runEvent(run, by, "in_progress"), run)
	return nil
}

// Dispatch starts the autopilot's workflow, named by its file or its id, whatever token asks.
func (r *Repo) Dispatch(by *Token, workflow, ref string, inputs map[string]string) (*Event, error) {
	if err := by.needWriter(Actions); err != nil {
		return nil, err
	}
	own := r.Workflow(OwnWorkflowName)
	if workflow != path.Base(own.Path) && workflow != fmt.Sprint(own.ID) {
		return nil, ErrNotFound
	}
	branch := strings.TrimPrefix(ref, "refs/heads/")
	if r.Branch(branch) == "" {
		return nil, Unprocessable("No ref found for: %s", ref)
	}
	for name := range inputs {
		if name != "pr" && name != "issue" && name != "task" {
			return nil, Unprocessable("Unexpected inputs provided: [%q]", name)
		}
	}
	e := r.newEvent(by, "workflow_dispatch", "", JSON{"inputs": inputs, "ref": "refs/heads/" + branch, "workflow": own.Path})
	e.Inputs, e.Silent, e.Branch, e.Commit, e.Ref = inputs, false, branch, r.Branch(branch), "refs/heads/"+branch
	e.Run = r.StartRun(own, e.Name, by.Account, e.Commit, branch)
	r.raise(e, nil)
	return e, nil
}

// OwnRun returns a run of the autopilot's workflow for an event. A dispatch's run exists already, until it is used.
func (r *Repo) OwnRun(e *Event) *Run {
	if e.Run != nil && len(e.Run.Suite.Checks) == 0 {
		return e.Run
	}
	return r.StartRun(r.Workflow(OwnWorkflowName), e.Name, e.Sender.Account, e.Commit, e.Branch)
}

// ReportOwnJob moves one of the autopilot's own jobs on. A workflow does not hear itself, so it raises no event.
func (r *Repo) ReportOwnJob(run *Run, name string, outcome Outcome) {
	r.setCheck(run.Suite, Report{Name: name, Outcome: outcome, Step: "Run org/pr-autopilot@v1"})
}
