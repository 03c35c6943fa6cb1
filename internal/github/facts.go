package github

import (
	"context"
	"slices"
	"strings"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// CanWrite reports whether a person has write access. A comment's author association does not tell.
func (c *Client) CanWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := c.reads.Repositories.GetPermissionLevel(ctx, c.owner, c.name, login)
	if Is(err, NotFound) {
		return false, nil
	}
	return level.GetPermission() == "admin" || level.GetPermission() == "write", during("ask whether "+login+" may write", err)
}

// RunAlive reports whether a workflow run has yet to end.
func (c *Client) RunAlive(ctx context.Context, id pull.RunID) (bool, error) {
	run, _, err := c.reads.Actions.GetWorkflowRunByID(ctx, c.owner, c.name, int64(id))
	if Is(err, NotFound) {
		return false, nil
	}
	return err == nil && run.GetStatus() != "completed", during("read a workflow run", err)
}

// Runs lists the newest run of each other workflow that tests a commit.
func (c *Client) Runs(ctx context.Context, head pull.Commit) ([]pull.WorkflowRun, error) {
	var runs []pull.WorkflowRun
	opts := &rest.ListWorkflowRunsOptions{HeadSHA: string(head), ListOptions: rest.ListOptions{PerPage: 100}}
	for {
		found, resp, err := c.reads.Actions.ListRepositoryWorkflowRuns(ctx, c.owner, c.name, opts)
		if err != nil {
			return nil, during("list the workflow runs", err)
		}
		for _, r := range found.WorkflowRuns { // newest first
			path, _, _ := strings.Cut(r.GetPath(), "@")
			workflow := pull.Workflow{Run: pull.RunID(r.GetID()), Path: path, Event: r.GetEvent()}
			tests := slices.Contains([]string{"push", "pull_request", "pull_request_target"}, workflow.Event)
			older := slices.ContainsFunc(runs, func(newer pull.WorkflowRun) bool { return newer.Path == path && newer.Event == workflow.Event })
			if tests && !older && !c.isOwn(workflow) {
				runs = append(runs, pull.WorkflowRun{
					Workflow: workflow, Name: r.GetName(), URL: r.GetHTMLURL(), State: runState(r.GetStatus(), r.GetConclusion()),
				})
			}
		}
		if opts.Page = resp.NextPage; opts.Page == 0 {
			return runs, nil
		}
	}
}

// Checks reads the checks of any commit.
func (c *Client) Checks(ctx context.Context, commit pull.Commit) ([]pull.Check, error) {
	var q struct {
		Repository struct {
			Object struct {
				Commit struct{ StatusCheckRollup rollupNode[checkOutline] } `graphql:"... on Commit"`
			} `graphql:"object(oid: $commit)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.repositoryVariables(variables{"commit": githubv4.GitObjectID(commit)}))
	rollup := &q.Repository.Object.Commit.StatusCheckRollup
	if err == nil {
		err = together(ctx, rollup.Contexts.rest(c, rollup.ID, "StatusCheckRollup", "contexts", ""))
	}
	checks, _ := c.sortChecks(values(rollup.Contexts))
	return checks, during("read the checks of "+commit.Short(), err)
}

// comparedFiles is the most that GitHub lists in a comparison.
const comparedFiles = 300

// Distance says what the base has that the head lacks.
func (c *Client) Distance(ctx context.Context, head, base pull.Commit) (pull.Distance, error) {
	diff, _, err := c.reads.Repositories.CompareCommits(ctx, c.owner, c.name, string(head), string(base), &rest.ListOptions{PerPage: 1})
	if err != nil {
		return pull.Distance{}, during("compare with the base", err)
	}
	d := pull.Distance{Commits: diff.GetAheadBy(), AllPaths: len(diff.Files) < comparedFiles}
	for _, file := range diff.Files {
		d.Paths = append(d.Paths, file.GetFilename())
		if renamed := file.GetPreviousFilename(); renamed != "" {
			d.Paths = append(d.Paths, renamed)
		}
	}
	return d, nil
}
