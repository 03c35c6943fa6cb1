package world

import (
	"context"
	"errors"
	"os"
	"os/exec"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// A CI is an Actions job that runs a shell command, on the machine itself, for each pull request's head and for the
// default branch.
type CI struct {
	Workflow, Name, Command string
}

// AddCI starts the job on the commits that it applies to, now and from now on.
func (w *World) AddCI(ctx context.Context, ci CI) {
	// trees remembers what each run tests, as a rerun tests the same.
	trees := map[*forge.Run]string{}
	execute := func(run *forge.Run) {
		w.Soon(func() error { return w.executeCI(ctx, ci, run, trees[run]) })
	}
	start := func(event, commit, branch string, pull *forge.Pull, parked bool) {
		tree := commit
		if pull != nil {
			var clean bool
			if tree, clean = w.Git.Merge(w.BaseTip(pull), commit); !clean {
				return
			}
		}
		run := w.RunOf(ci.Workflow, event, commit, branch)
		trees[run] = tree
		if parked {
			w.Park(run)
			return
		}
		w.ReportCheck(run.Suite, ci.report(forge.Queued))
		execute(run)
	}

	start("push", w.Branch(forge.DefaultBranch), forge.DefaultBranch, nil, false)
	for _, p := range w.OpenPulls() {
		start("pull_request", p.Head, p.HeadRef, p, false)
	}
	w.Listen(func(e *forge.Event) {
		run, _ := e.Subject.(*forge.Run)
		switch {
		case e.Action == "in_progress" && trees[run] != "" && run.Suite.Check(ci.Name).Outcome == forge.Queued:
			execute(run)
		case e.IsNewHead() && (!e.Silent || e.Parks):
			start(e.Name, e.Commit, e.Branch, e.On.Pull, e.Parks)
		case e.Name == "push" && !e.Silent && e.Payload["ref"] == "refs/heads/"+forge.DefaultBranch:
			start(e.Name, e.Commit, e.Branch, nil, false)
		}
	})
}

// RunOf returns a workflow's run on a commit, and starts one if there is none.
func (w *World) RunOf(workflow, event, commit, branch string) *forge.Run {
	run := forge.Last(w.Runs(), func(r *forge.Run) bool {
		return r.Workflow.Name == workflow && r.Event == event && r.Suite.Commit == commit
	})
	if run == nil {
		run = w.StartRun(w.Workflow(workflow), event, w.Account(forge.Author), commit, branch)
	}
	return run
}

func (ci CI) report(outcome forge.Outcome) forge.Report {
	return forge.Report{Name: ci.Name, Outcome: outcome, Step: "Run " + ci.Command}
}

func (w *World) executeCI(ctx context.Context, ci CI, run *forge.Run, tree string) error {
	dir, err := os.MkdirTemp(w.dir, "ci-")
	if err != nil {
		return err
	}
	if err := w.Git.Export(tree, dir); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, jobTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-ec", ci.Command)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(gitrepo.Env(), "HOME="+w.dir, "CI=true"), killDelay
	log, err := cmd.CombinedOutput()

	report := ci.report(forge.Success)
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		report.Outcome = forge.Failure
	} else if err != nil {
		return err
	}
	report.Log = string(log)
	w.ReportCheck(run.Suite, report)
	return nil
}
