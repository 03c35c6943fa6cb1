package world

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// secretInputs come from the repository's secrets, so the watch job and untrusted events get none of them.
var secretInputs = []string{
	"anthropic-api-key", "claude-code-oauth-token", "push-token", "app-private-key", "review-token", "notify-url", "setup-env",
}

// An Engine runs real workflow files.
type Engine struct {
	// Run runs the workflow for the job's event, given the runner's variables and the token and secrets by their
	// inputs' names. It sets the job's Stdout and ExitCode.
	Run func(ctx context.Context, job *Job, env []string, secrets map[string]string) error
	// SingleStep says that it has one job that does everything, and not watch and work.
	SingleStep bool
}

// Run runs the action once for an event. The given inputs override the world's, and a dispatch's.
func (w *World) Run(ctx context.Context, event *forge.Event, given map[string]string) (*Job, error) {
	w.delivered[event] = true
	w.CatchUp() // a job takes longer to start than a write to show
	inputs := maps.Clone(w.Inputs)
	maps.Copy(inputs, event.Inputs)
	maps.Copy(inputs, given)
	token := w.Mint(forge.JobToken, forge.ActionsBot, w.restrict(event, inputs))
	defer w.Revoke(token)
	if _, set := inputs["github-token"]; !set {
		inputs["github-token"] = token.Secret
	}

	name := cmp.Or(inputs["mode"], "autopilot")
	job := &Job{Name: strings.TrimSpace(fmt.Sprintf("the %s job for %s %s", name, event.Name, event.Action)), Event: event}
	run := w.OwnRun(event)
	w.ReportOwnJob(run, name, forge.InProgress)
	w.Tell(forge.Entry{Who: "Actions", What: "starts " + job.Name})

	dir, err := w.layOut(event)
	if err != nil {
		return nil, err
	}
	if w.Engine != nil {
		w.observe(job, func() { err = w.Engine.Run(ctx, job, w.actionEnv(dir, event, run, nil), inputs) })
	} else {
		err = w.execute(ctx, job, filepath.Join(dir, "workspace"), w.actionEnv(dir, event, run, inputs), "action")
	}
	if err != nil {
		return nil, err
	}

	outcome := forge.Success
	if job.ExitCode != 0 {
		outcome = forge.Failure
		w.Tell(forge.Entry{Who: "Actions", What: "marks the job as failed"})
	}
	w.ReportOwnJob(run, name, outcome)
	if name == "watch" {
		w.ReportOwnJob(run, "work", forge.Skipped)
	}
	return job, errors.Join(job.collect(dir), job.checkLeftovers(dir), w.finish(job))
}

// restrict takes from inputs the secrets that the job would not get, and returns the rights of its token.
func (w *World) restrict(event *forge.Event, inputs map[string]string) forge.Grants {
	watch := inputs["mode"] == "watch"
	if !watch && !event.Untrusted {
		return w.JobGrants
	}
	for _, name := range secretInputs {
		delete(inputs, name)
	}
	if watch {
		delete(inputs, "app-id")
	}
	grants := w.JobGrants.ReadOnly()
	if !event.Untrusted {
		grants[forge.Actions], grants[forge.Statuses] = w.JobGrants[forge.Actions], w.JobGrants[forge.Statuses]
	}
	return grants
}

// layOut makes the folders and files that the runner gives a job.
func (w *World) layOut(event *forge.Event) (string, error) {
	dir, err := os.MkdirTemp(w.dir, "job-")
	if err != nil {
		return "", err
	}
	payload, err := json.Marshal(event.Payload)
	errs := []error{err}
	for _, name := range []string{"home", "temp", "workspace"} {
		errs = append(errs, os.Mkdir(filepath.Join(dir, name), 0o755))
	}
	for name, data := range map[string][]byte{"event.json": payload, "output": nil, "env": nil, "summary": nil} {
		errs = append(errs, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir, errors.Join(errs...)
}

func (w *World) actionEnv(dir string, event *forge.Event, run *forge.Run, inputs map[string]string) []string {
	env := append(w.baseEnv(filepath.Join(dir, "home")),
		"CI=true",
		"GITHUB_ACTIONS=true",
		"GITHUB_ACTOR="+event.Sender.Login,
		"GITHUB_EVENT_NAME="+event.Name,
		"GITHUB_EVENT_PATH="+filepath.Join(dir, "event.json"),
		"GITHUB_REF="+event.Ref,
		"GITHUB_RUN_ID="+fmt.Sprint(run.ID),
		"GITHUB_RUN_ATTEMPT="+fmt.Sprint(run.Attempt),
		"GITHUB_WORKFLOW="+forge.OwnWorkflowName,
		"GITHUB_WORKFLOW_REF="+forge.FullName+"/"+forge.OwnWorkflowPath+"@"+event.Ref,
		"GITHUB_WORKSPACE="+filepath.Join(dir, "workspace"),
		"GITHUB_OUTPUT="+filepath.Join(dir, "output"),
		"GITHUB_ENV="+filepath.Join(dir, "env"),
		"GITHUB_STEP_SUMMARY="+filepath.Join(dir, "summary"),
		"RUNNER_TEMP="+filepath.Join(dir, "temp"),
	)
	for name, value := range inputs {
		env = append(env, "INPUT_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"="+value)
	}
	return env
}
