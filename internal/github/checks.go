package github

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// checkOutline is a check run or a commit status.
type checkOutline struct {
	Typename string `graphql:"__typename"`
	Run      struct {
		ID          pull.NodeID
		DatabaseID  pull.CheckID `graphql:"databaseId"`
		Name        string
		Status      string
		Conclusion  string
		StartedAt   time.Time
		CompletedAt time.Time
		DetailsURL  string `graphql:"detailsUrl"`
		CheckSuite  struct {
			App         struct{ Slug string }
			WorkflowRun struct {
				DatabaseID pull.RunID `graphql:"databaseId"`
				Event      string
				File       struct{ Path string }
			}
		}
	} `graphql:"... on CheckRun"`
	Status struct {
		Context     string
		State       string
		Description string
		TargetURL   string `graphql:"targetUrl"`
		CreatedAt   time.Time
		Creator     actorNode
	} `graphql:"... on StatusContext"`
}

func (n checkOutline) value() pull.Check {
	if s := n.Status; n.Typename == "StatusContext" {
		conclusion := strings.ToLower(s.State)
		return pull.Check{
			Name: s.Context, App: s.Creator.value().Login, Started: s.CreatedAt, URL: s.TargetURL,
			State: checkState(conclusion), Conclusion: conclusion, Summary: s.Description,
		}
	}
	r, run := n.Run, n.Run.CheckSuite.WorkflowRun
	c := pull.Check{
		Node: r.ID, ID: r.DatabaseID, Name: r.Name, App: r.CheckSuite.App.Slug, Started: r.StartedAt, Ended: r.CompletedAt, URL: r.DetailsURL,
		State: runState(r.Status, r.Conclusion), Conclusion: strings.ToLower(r.Conclusion),
		Workflow: pull.Workflow{Run: run.DatabaseID, Path: run.File.Path, Event: run.Event},
	}
	if run.DatabaseID != 0 {
		// GitHub does not promise that a job has its check run's id, but the link to its page ends in it.
		page, _, _ := strings.Cut(r.DetailsURL, "?")
		id, _ := strconv.ParseInt(path.Base(page), 10, 64)
		c.Job = pull.JobID(id)
	}
	return c
}

type checkNode struct {
	checkOutline
	Output struct{ Title, Summary, Text string } `graphql:"... on CheckRun"`
}

func (n checkNode) value() pull.Check {
	c := n.checkOutline.value()
	c.Title, c.Summary, c.Text = n.Output.Title, cmp.Or(n.Output.Summary, c.Summary), n.Output.Text
	return c
}

type rollupNode[C any] struct {
	ID       pull.NodeID
	Contexts boundedPage[C] `graphql:"contexts(first: 100)"`
}

func (n *rollupNode[C]) asParent() parent { return parent{"StatusCheckRollup", n.ID, n} }

// Checks reads the checks of any commit.
func (c *Client) Checks(ctx context.Context, commit pull.Commit) ([]pull.Check, error) {
	found, err := readCommit[struct{ StatusCheckRollup rollupNode[checkOutline] }](ctx, c, commit)
	rollup := &found.StatusCheckRollup
	if err == nil {
		err = c.finish(ctx, rollup.asParent())
	}
	if excess := rollup.Contexts.excess("checks"); err == nil && len(excess) > 0 {
		err = &Error{Kind: Refused, Message: fmt.Sprintf("it has more than %d", maxItems)}
	}
	checks, _ := c.sortChecks(values(rollup.Contexts.Nodes))
	return checks, during("read the checks of "+commit.Short(), err)
}

// runState is the state of a check run or a workflow run, in either API's spelling.
func runState(status, conclusion string) pull.CheckState {
	switch strings.ToLower(status) {
	case "completed":
		return checkState(strings.ToLower(conclusion))
	case "waiting", "action_required":
		return pull.Parked
	default:
		return pull.Pending
	}
}

func checkState(conclusion string) pull.CheckState {
	switch conclusion {
	case "success":
		return pull.Passed
	case "skipped", "neutral":
		return pull.Skipped
	case "pending", "expected":
		return pull.Pending
	case "cancelled", "stale":
		return pull.Cancelled
	case "action_required":
		return pull.Parked
	default:
		return pull.Failed
	}
}

// sortChecks takes our status and jobs out of a rollup, and keeps only the
// newest attempt of the rest: GitHub lists superseded ones too, in no order.
func (c *Client) sortChecks(rollup []pull.Check) (checks []pull.Check, status pull.Check) {
	type identity struct {
		name, app, workflow, event string
		isRun                      bool
	}
	newest := map[identity]pull.Check{}
	latestRun := map[identity]pull.RunID{}
	slices.SortFunc(rollup, func(a, b pull.Check) int { return cmp.Or(cmp.Compare(a.ID, b.ID), a.Started.Compare(b.Started)) })
	for _, check := range rollup {
		switch {
		case check.ID == 0 && strings.EqualFold(check.Name, pull.StatusContext):
			status = check
		case c.isOwn(check.Workflow):
		default:
			id := identity{check.Name, check.App, check.Workflow.Path, check.Workflow.Event, check.ID != 0}
			newest[id] = supersede(newest[id], check)
			workflow := identity{workflow: id.workflow, event: id.event}
			latestRun[workflow] = max(latestRun[workflow], check.Workflow.Run)
		}
	}
	for id, check := range newest {
		// A run that was cancelled in favour of a newer one can leave jobs that the newer has not started.
		if check.State != pull.Cancelled || check.Workflow.Run == latestRun[identity{workflow: id.workflow, event: id.event}] {
			checks = append(checks, check)
		}
	}
	slices.SortFunc(checks, func(a, b pull.Check) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return checks, status
}

// supersede keeps a job's result through a later run that skips it, as one for a new label may.
func supersede(earlier, later pull.Check) pull.Check {
	if later.Conclusion != "skipped" || earlier.Workflow.Run == later.Workflow.Run || earlier.ID == 0 || earlier.State == pull.Cancelled {
		return later
	}
	earlier.LeftOut = cmp.Or(earlier.LeftOut, later.Ended, later.Started)
	return earlier
}
