package pilot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
)

const (
	// maxDeliveries bounds how often a result chases a head that keeps moving.
	maxDeliveries = 3
	// A finished round is given up only after this many failed tries, or a rate limit this long.
	deliveryAttempts = 4
	deliveryPatience = 5 * time.Minute
)

// deliver gets a finished round's result onto the pull request, following a head that moves.
func (d *delivery) deliver(ctx context.Context) error {
	for range maxDeliveries {
		if err := d.deliverOnce(ctx); !errors.Is(err, round.ErrHeadMoved) {
			return err
		}
	}
	return nil
}

// deliverOnce looks at the pull request once more, saves what will be said, and
// only then pushes. Nothing is called fixed before the push has succeeded.
func (d *delivery) deliverOnce(ctx context.Context) error {
	d.outcome.Delivery = policy.Withdrawn
	if wanted, err := d.stillWanted(ctx); !wanted {
		return err
	}
	if head := d.snap.Head.Commit; d.snap.Issue == nil && head != d.outcome.On && d.outcome.Result.Commit != "" {
		replayed, ok, err := d.round.Replay(ctx, head)
		if err != nil || !ok {
			d.Log.Info(fmt.Sprintf("#%d moved to %s, where the patch no longer holds", d.snap.Number, head.Short()))
			return err
		}
		d.outcome.Result, d.outcome.On = replayed, head
		return round.ErrHeadMoved // the tests took time, so look again
	}

	switch {
	case d.step.Suggest && (d.step.Task.Issue == nil || d.outcome.Result.Commit != ""):
		return d.suggest(ctx)
	case d.outcome.Result.Commit != "":
		return d.push(ctx)
	}
	if err := d.prepare(ctx); err != nil {
		return err
	}
	d.outcome.Delivery = policy.Delivered
	return nil
}

func (d *delivery) stillWanted(ctx context.Context) (bool, error) {
	var wanted bool
	ask := func() (needs []pull.Need) {
		wanted, needs = policy.StillWanted(d.snap, d.state, d.config, d.GitHub.Now(), d.step, d.outcome.Result)
		return needs
	}
	err := d.insist(ctx, func() error {
		d.facts.forgetMisses()
		if err := d.read(ctx); err != nil {
			return err
		}
		if err := d.supply(ctx, ask); err != nil || len(d.snap.Gaps) == 0 {
			return err
		}
		return &github.Error{Kind: github.Transient, Message: "could not read " + d.snap.Gaps.String()}
	})
	return wanted && err == nil, err
}

// prepare saves the result, so that another run can finish the job.
func (d *delivery) prepare(ctx context.Context) error {
	d.outcome.Delivery = policy.Prepared
	d.plan.Next = d.recorded()
	d.outcome.Delivery = policy.Withdrawn
	return d.insist(ctx, func() error { return d.save(ctx, d.plan) })
}

func (d *delivery) suggest(ctx context.Context) error {
	err := d.GitHub.ApplyOne(ctx, github.Comment(d.snap.ID, report.Suggestion(d.step, d.outcome.Result, d.run.URL)))
	// It may have been posted all the same, and the job summary has it in any case.
	d.outcome.Delivery = policy.Suggested
	return err
}

// insist gets over passing faults in something that can be repeated, since paid work hangs on it.
func (d *delivery) insist(ctx context.Context, try func() error) error {
	patience := deliveryPatience
	for attempt := 1; ; attempt++ {
		if err := try(); err == nil || attempt == deliveryAttempts || !d.waitOut(ctx, err, &patience) {
			return err
		}
	}
}
