package pilot

import (
	"context"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/state"
)

// write stores a plan's state and shows its status, each only if it has changed.
func (v *visit) write(ctx context.Context, plan policy.Plan) error {
	if plan.Write == policy.WriteNothing {
		v.state = plan.Next
		return nil
	}
	status, err := v.status(ctx, plan)
	if err != nil {
		return err
	}
	if plan.Write == policy.WriteAll {
		plan.Next.Status = status.Value()
		if err := v.save(ctx, plan); err != nil {
			return err
		}
	}
	return v.show(ctx, status)
}

// save writes the state comment. A state that could not be saved is not adopted.
func (v *visit) save(ctx context.Context, plan policy.Plan) error {
	plan.Next.Serial, plan.Next.Writer = v.saved.Serial, v.saved.Writer
	if v.comment.ID != "" && plan.Next.Equal(v.saved) {
		v.state = plan.Next
		return nil
	}
	plan.Next.Serial, plan.Next.Writer = v.saved.Serial+1, v.run.Holder
	body := report.StateComment(plan)
	comment, err := v.GitHub.SaveComment(ctx, v.snap.ID, v.comment.ID, body)
	if github.Is(err, github.NotFound) && v.comment.ID != "" {
		// Someone deleted it during this run, but we still know what it held.
		comment, err = v.GitHub.SaveComment(ctx, v.snap.ID, "", body)
	}
	if err != nil {
		return err
	}
	v.state, v.saved, v.comment = plan.Next, plan.Next, comment
	return nil
}

// status belongs to the commit, so it takes in every pull request with this head.
func (v *visit) status(ctx context.Context, plan policy.Plan) (report.Status, error) {
	if plan.Write == policy.WriteStatus && len(plan.Blockers) > 0 {
		return v.retrying(pull.StatusPending, plan.Blockers[0].Code, plan.Blockers[0].Reason), nil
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

// retrying doubles the wait that the status last named, since here it is all the memory that we have.
func (v *visit) retrying(colour pull.StatusState, code pull.Code, reason string) report.Status {
	now, next := v.GitHub.Now(), state.RetryTime(v.snap.Status.Description)
	switch {
	case next.IsZero():
		next = now.Add(policy.RetryDelay(0) + time.Minute)
	case !now.Before(next):
		next = now.Add(policy.RetryDelay(2 * next.Sub(v.snap.StatusAt)))
	}
	return report.Retrying(colour, code, reason, next)
}

// isMarked reports whether an untracked pull request's head has the status that it should keep. GitHub does not
// say which pull requests share a fork's commit, so any verdict there may be that of a tracked one.
func isMarked(s pull.Snapshot) bool {
	return s.Status == report.NotTracked().Value() || s.Fork && s.Status.State != "" && state.RetryTime(s.Status.Description).IsZero()
}

func (v *visit) show(ctx context.Context, status report.Status) error {
	if v.snap.Issue != nil || v.snap.Lifecycle != pull.StillOpen || v.snap.Status == status.Value() ||
		status == report.NotTracked() && v.comment.ID == "" && isMarked(v.snap) {
		return nil
	}
	if err := v.setStatus(ctx, v.snap.Head.Commit, status, v.comment.URL); err != nil {
		return err
	}
	v.snap.Status = status.Value()
	return nil
}
