package pilot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/state"
)

const (
	// maxDeliveries bounds how often a result chases a head that keeps moving.
	maxDeliveries = 3
	// A finished round is given up only after this many failed tries, or a rate limit this long.
	deliveryAttempts = 4
	deliveryPatience = 5 * time.Minute
)

// unableError is a round that could not run. It fails the job, once it is recorded.
type unableError struct{ error }

// runRound runs a round and delivers its result. However that ends, the outcome is recorded.
func (v *visit) runRound(ctx context.Context, plan policy.Plan, step policy.RunRound) error {
	v.Log.Info(fmt.Sprintf("#%d: %s", v.snap.Number, report.Describe(step)))
	v.report.Did = append(v.report.Did, report.Describe(step))
	d := delivery{visit: v, plan: plan, step: step, outcome: policy.Outcome{On: step.Task.Head.Commit}}
	v.run.InRound = true
	err := d.attempt(ctx)
	v.run.InRound, v.snap.Run.InRound = false, false
	if ctx.Err() != nil && (d.outcome.Delivery == policy.Unable || d.outcome.Delivery == policy.Stopped || d.outcome.Delivery == policy.Withdrawn) {
		d.outcome.Delivery, err = policy.Cancelled, context.Cause(ctx)
	}

	result := d.outcome.Result
	v.report.CostUSD += result.CostUSD
	v.report.BlockedHosts = slices.Compact(slices.Sorted(slices.Values(append(v.report.BlockedHosts, result.BlockedHosts...))))
	if d.outcome.Delivery != policy.Delivered && result.Patch != "" {
		v.report.Patch, v.report.PatchMerges = v.Round.Secrets.Redact(result.Patch), result.PatchMerges
	}
	if v.state.Lease.Holder == v.run.Holder {
		v.state = d.recorded()
	}
	return err
}

type delivery struct {
	*visit
	plan    policy.Plan
	step    policy.RunRound
	round   *round.Round
	outcome policy.Outcome
}

// recorded is the state with the outcome so far.
func (d *delivery) recorded() state.State {
	d.outcome.At = d.GitHub.Now()
	d.outcome.Refusal = d.Round.Secrets.Redact(d.outcome.Refusal)
	return policy.Record(d.state, d.step, d.outcome)
}

func (d *delivery) attempt(ctx context.Context) (err error) {
	env := d.Round
	env.Config, env.Remote, env.FetchToken = d.config, d.GitHub.Remote(), d.GitHub.Token().Value
	if err = d.BadInput; err == nil {
		d.round, err = round.Open(env)
	}
	if err == nil {
		defer func() { _ = d.round.Close() }() // the runner clears its temporary folder too
		task := d.step.Task
		if task.Issue != nil {
			task.Issue.Template = d.Template
		}
		task.Failures = d.failures(ctx, d.step.Failed)
		d.outcome.Result, err = d.round.Run(ctx, task)
	}
	if err != nil {
		d.outcome.Delivery, d.outcome.Refusal = policy.Unable, err.Error()
		return &unableError{err}
	}
	if d.outcome.Result.Stop != nil {
		d.outcome.Delivery = policy.Stopped
		return nil
	}
	for range maxDeliveries {
		if err := d.deliver(ctx); !errors.Is(err, round.ErrHeadMoved) {
			return err
		}
	}
	return nil
}

// deliver looks at the pull request once more, saves what will be said, and
// only then pushes. Nothing is called fixed before the push has succeeded.
func (d *delivery) deliver(ctx context.Context) error {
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
	case d.step.Suggest != nil && (d.step.Task.Issue == nil || d.outcome.Result.Commit != ""):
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
	var plan policy.Plan
	err := d.insist(ctx, func() (err error) {
		clear(d.missed)
		if err = d.read(ctx); err == nil {
			plan, err = d.decide(ctx)
		}
		if err == nil && len(d.snap.Gaps) > 0 {
			return &github.Error{Kind: github.Transient, Message: "could not read " + strings.Join(d.snap.Gaps, "; ")}
		}
		return err
	})
	retargeted := d.outcome.Result.Merged && d.snap.Base.Branch != d.step.Task.Base.Branch
	return err == nil && plan.Phase == pull.Working && d.state.Lease.Holder == d.run.Holder && !retargeted, err
}

// insist gets over passing faults in something that can be repeated, since paid work hangs on it.
func (d *delivery) insist(ctx context.Context, try func() error) error {
	patience := deliveryPatience
	for attempt := 1; ; attempt++ {
		if err := try(); err == nil || attempt == deliveryAttempts || !d.outlast(ctx, err, &patience) {
			return err
		}
	}
}

// prepare saves the result, so that another run can finish the job.
func (d *delivery) prepare(ctx context.Context) error {
	d.outcome.Delivery = policy.Prepared
	d.plan.Next = d.recorded()
	d.outcome.Delivery = policy.Withdrawn
	return d.insist(ctx, func() error { return d.save(ctx, d.plan) })
}

func (d *delivery) suggest(ctx context.Context) error {
	err := d.GitHub.Apply(ctx, github.Comment(d.snap.ID, report.Suggestion(d.step, d.outcome.Result, d.run.URL)))[0]
	// It may have been posted all the same, and the job summary has it in any case.
	d.outcome.Delivery = policy.Suggested
	return err
}
