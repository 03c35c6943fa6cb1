package github

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	rest "github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/pull"
)

// Runs lists the newest run of each other workflow that tests a commit. One that was skipped whole replaces none that has yet to end.
func (c *Client) Runs(ctx context.Context, head pull.Commit) ([]pull.WorkflowRun, error) {
	all, err := everyPage(func(page rest.ListOptions) ([]*rest.WorkflowRun, *rest.Response, error) {
		opts := &rest.ListWorkflowRunsOptions{HeadSHA: string(head), ListOptions: page}
		found, resp, err := c.reads.Actions.ListRepositoryWorkflowRuns(ctx, c.owner, c.name, opts)
		return cmp.Or(found, &rest.WorkflowRuns{}).WorkflowRuns, resp, err
	})
	if err != nil {
		return nil, during("list the workflow runs", err)
	}
	slices.SortFunc(all, func(a, b *rest.WorkflowRun) int { return cmp.Compare(b.GetID(), a.GetID()) })
	var runs []pull.WorkflowRun
	ranSince := map[pull.Workflow]bool{} // false while all its newer runs were skipped
	for _, r := range all {
		// The path can come as owner/name/path@ref.
		file, _, _ := strings.Cut(strings.TrimPrefix(r.GetPath(), c.opts.Repository+"/"), "@")
		workflow := pull.Workflow{Run: pull.RunID(r.GetID()), Path: file, Event: r.GetEvent()}
		tests := slices.Contains([]string{"push", "pull_request", "pull_request_target"}, workflow.Event)
		state := runState(r.GetStatus(), r.GetConclusion())
		kind := pull.Workflow{Path: file, Event: workflow.Event}
		replaced, older := ranSince[kind]
		if state == pull.Parked || state == pull.Pending {
			older = replaced
		}
		ranSince[kind] = replaced || state != pull.Skipped
		if tests && !older && !c.isOwn(workflow) {
			runs = append(runs, pull.WorkflowRun{Workflow: workflow, Name: r.GetName(), URL: r.GetHTMLURL(), State: state})
		}
	}
	return runs, nil
}

func (c *Client) isOwn(w pull.Workflow) bool { return w.Path != "" && w.Path == c.opts.Workflow }

// RunAlive reports whether a workflow run has yet to end.
func (c *Client) RunAlive(ctx context.Context, id pull.RunID) (bool, error) {
	run, _, err := c.reads.Actions.GetWorkflowRunByID(ctx, c.owner, c.name, int64(id))
	if Is(err, NotFound) {
		return false, nil
	}
	return err == nil && run.GetStatus() != "completed", during("read a workflow run", err)
}

// Rerun runs the failed and cancelled jobs of a workflow run again.
func (c *Client) Rerun(ctx context.Context, run pull.RunID) error {
	_, err := c.writes.Actions.RerunFailedJobsByID(ctx, c.owner, c.name, int64(run))
	return during("run the failed jobs again", err)
}

// Dispatch starts our own workflow on a branch, with a number as the named input.
func (c *Client) Dispatch(ctx context.Context, branch, input string, number int) error {
	event := rest.CreateWorkflowDispatchEventRequest{Ref: branch, Inputs: map[string]any{input: strconv.Itoa(number)}}
	_, err := c.writes.Actions.CreateWorkflowDispatchEventByFileName(ctx, c.owner, c.name, path.Base(c.opts.Workflow), event)
	return during("start "+c.opts.Workflow+", which needs `actions: write` and a `workflow_dispatch` input named `"+input+"`", err)
}

// WorkflowState is "active", or how our own workflow was disabled.
func (c *Client) WorkflowState(ctx context.Context) (string, error) {
	workflow, _, err := c.reads.Actions.GetWorkflowByFileName(ctx, c.owner, c.name, path.Base(c.opts.Workflow))
	return workflow.GetState(), during("read the state of "+c.opts.Workflow, err)
}
