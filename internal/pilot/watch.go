package pilot

import (
	"context"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// watch hands a pull request with something due to a run on the default
// branch, which has the secrets and is the state's only writer.
func (v *visit) watch(ctx context.Context) error {
	if v.configErr != nil {
		v.Log.Warn(v.configErr.Error())
	}
	if policy.AwaitsNextTry(v.snap, v.GitHub.Now()) {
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
func (v *visit) glance(ctx context.Context) (plan policy.Plan, err error) {
	forJudging := func(n pull.Need) bool { return n.Kind != pull.NeedPermission && n.Kind != pull.NeedRunState }
	err = v.supply(ctx, func() []pull.Need {
		if plan = policy.Decide(v.snap, v.state, v.config, v.GitHub.Now()); slices.ContainsFunc(plan.Needs, forJudging) {
			plan = policy.Plan{Phase: pull.Working}
		}
		return plan.Needs
	})
	return plan, err
}
