package pilot

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/cilog"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/workflow"
)

// failures gathers what the agent needs to repair the checks. Those that failed
// alike, as the legs of a matrix do, become one. Its error is a rate limit, since the rest can be done without.
func (v *visit) failures(ctx context.Context, checks []pull.Check) ([]task.Failure, error) {
	each := make([]task.Failure, len(checks))
	var group errgroup.Group
	group.SetLimit(github.SideBySide)
	for i, c := range checks {
		group.Go(func() (err error) { each[i], err = v.failure(ctx, c); return err })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	var distinct []task.Failure
	for _, f := range each {
		i := slices.IndexFunc(distinct, func(other task.Failure) bool {
			return f.Excerpt != "" && f.Step == other.Step && cilog.Alike(f.Excerpt, other.Excerpt)
		})
		if i < 0 {
			distinct = append(distinct, f)
		} else {
			distinct[i].Names = append(distinct[i].Names, f.Names...)
		}
	}
	return distinct, nil
}

func (v *visit) failure(ctx context.Context, c pull.Check) (task.Failure, error) {
	said := slices.DeleteFunc([]string{c.Title, c.Summary, c.Text}, func(s string) bool { return s == "" })
	f := task.Failure{Names: []string{c.Name}, URL: c.URL, Summary: strings.Join(said, "\n\n")}
	if c.Job != 0 {
		log, err := v.logs.get(ctx, c.Job)
		if err != nil {
			return f, err
		}
		f.Excerpt, f.LogFile = log.Excerpt, log.file
	}
	if c.Node == "" {
		return f, nil // a commit status has no more to give
	}
	detail, err := v.GitHub.Detail(ctx, c, v.snap.Head.Commit)
	if github.Is(err, github.RateLimited) {
		return f, err
	} else if err != nil {
		v.Log.Info(err.Error())
	}
	f.Annotations, f.Step = detail.Annotations, detail.Step
	f.Command = workflow.Command(detail.Workflow, c.Name, detail.Step)
	return f, nil
}
