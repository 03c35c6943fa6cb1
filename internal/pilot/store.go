package pilot

import (
	"cmp"
	"context"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// load takes the state from the snapshot, unless ours is newer.
func (v *visit) load(ctx context.Context) error {
	var stored policy.Stored
	var unusable error
	err := v.supply(ctx, func() []pull.Need {
		stored, unusable = policy.Load(v.snap)
		return stored.Needs
	})
	if err = cmp.Or(err, unusable); err != nil {
		return err
	}
	switch theirs := stored.State; {
	case v.comment.ID == "" && v.saved.Serial == 0:
	case stored.Comment.ID != "" && stored.Comment.ID != v.comment.ID:
		return v.giveWay(ctx, stored)
	case theirs.Serial < v.saved.Serial || theirs.Serial == v.saved.Serial && theirs.Writer == v.saved.Writer:
		return nil // nobody else has written, though a read may trail our own write
	}
	v.state, v.saved, v.comment = stored.State, stored.State, stored.Comment
	return nil
}

// giveWay drops our state comment for an older one, since only the oldest counts.
func (v *visit) giveWay(ctx context.Context, older policy.Stored) error {
	// One that stays is passed over.
	defer func(spare pull.NodeID) { _ = v.GitHub.ApplyOne(ctx, github.DeleteComment(spare)) }(v.comment.ID)
	v.saved, v.comment = older.State, older.Comment
	if older.State.Writer != v.run.Holder {
		v.state = older.State
		return nil
	}
	// It is ours too, though GitHub said that making it had failed. What we have done since moves into it.
	return v.save(ctx, policy.Standing(v.state))
}

// write stores a plan's state and shows its status, each only if it has changed.
// It reports whether it got as far as the state, though the status may then have failed.
func (v *visit) write(ctx context.Context, plan policy.Plan) (stored bool, err error) {
	if plan.Write == policy.WriteNothing {
		v.state = plan.Next
		return true, nil
	}
	status, err := v.status(ctx, plan)
	if err != nil {
		return false, err
	}
	if plan.Write == policy.WriteAll {
		plan.Next.Status = status.Value()
		if err := v.save(ctx, plan); err != nil {
			return false, err
		}
	}
	return plan.Write == policy.WriteAll, v.show(ctx, status)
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
