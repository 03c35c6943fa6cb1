package pilot

import (
	"context"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/state"
)

// status belongs to the commit, so it takes in every pull request with this head.
func (v *visit) status(ctx context.Context, plan policy.Plan) (report.Status, error) {
	if plan.Write == policy.WriteStatus && len(plan.Blockers) > 0 {
		return report.Retrying(plan.Blockers[0]), nil
	}
	plans := []policy.Plan{plan}
	for _, number := range v.snap.Siblings {
		sibling := v.newVisit(Subject{Number: number})
		defer sibling.logs.remove()
		if err := sibling.read(ctx); err != nil {
			return report.Status{}, err
		}
		theirs, err := sibling.decide(ctx)
		if err != nil {
			return report.Status{}, err
		}
		plans = append(plans, theirs)
	}
	return report.StatusOf(plans...), nil
}

// show sets the status, unless the head has it.
func (v *visit) show(ctx context.Context, status report.Status) error {
	if v.snap.Issue != nil || v.snap.Lifecycle != pull.StillOpen || v.shows(status) {
		return nil
	}
	if err := v.setStatus(ctx, v.snap.Head.Commit, status, v.comment.URL); err != nil {
		return err
	}
	v.snap.Status = status.Value()
	return nil
}

func (v *visit) shows(status report.Status) bool {
	has, wanted := v.snap.Status, status.Value()
	if next := state.RetryTime(wanted.Description); !next.IsZero() {
		// Another wording of the fault is not worth losing the time of the status, which says how long it has lasted.
		return has.State == wanted.State && next.Equal(state.RetryTime(has.Description))
	}
	return has == wanted
}

func (p *Pilot) setStatus(ctx context.Context, head pull.Commit, status report.Status, url string) error {
	if p.DryRun {
		return nil
	}
	return p.GitHub.SetStatus(ctx, head, status.State, status.Description, url)
}
