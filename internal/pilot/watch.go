package pilot

import (
	"context"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/policy/command"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/state"
)

// watch hands a pull request with something due to a run on the default
// branch, which has the secrets and is the state's only writer.
func (v *visit) watch(ctx context.Context) error {
	if v.configErr != nil {
		v.Log.Warn(v.configErr.Error())
	}
	commanded := slices.ContainsFunc(v.snap.Comments, func(c pull.Comment) bool { return c.Created.After(v.snap.StatusAt) && command.Is(c.Body) })
	if retry := state.RetryTime(v.snap.Status.Description); v.GitHub.Now().Before(retry) && !commanded {
		v.Log.Info(fmt.Sprintf("#%d %s", v.snap.Number, v.snap.Status.Description))
		return nil
	}
	plan, err := v.glance(ctx)
	if err != nil {
		return err
	}
	v.report.Plan = plan
	quiet := len(plan.Steps) == 0
	switch {
	case quiet && plan.Write == policy.WriteNothing:
		return nil
	case quiet && plan.Phase == pull.Untracked && (plan.Write == policy.WriteStatus || v.state.Phase == pull.Untracked && !v.report.Issue):
		status, err := v.status(ctx, plan)
		if err != nil || status != report.NotTracked() {
			return err
		}
		return v.show(ctx, status)
	}
	v.report.Did = append(v.report.Did, "start the work job")
	if v.DryRun {
		return nil
	}
	v.report.Handed = true
	input := "pr"
	if v.report.Issue {
		input = "issue"
	}
	return v.GitHub.Dispatch(ctx, v.snap.Repository.Default.Branch, input, v.snap.Number)
}

// glance decides only as far as it takes to tell whether the pull request is ours to work on.
func (v *visit) glance(ctx context.Context) (policy.Plan, error) {
	for {
		plan := policy.Decide(v.snap, v.state, v.config, v.GitHub.Now())
		judging := slices.ContainsFunc(plan.Needs, func(n pull.Need) bool {
			return n.Kind != pull.NeedPermission && n.Kind != pull.NeedRunState
		})
		switch {
		case judging:
			return policy.Plan{Phase: pull.Working}, nil
		case len(plan.Needs) == 0:
			return plan, nil
		}
		if err := v.fetch(ctx, plan.Needs); err != nil {
			return policy.Plan{}, err
		}
	}
}
