package pilot

import (
	"context"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/state"
)

// unableError is a round that could not run. It fails the job, once it is recorded.
type unableError struct{ error }

// delivery is a round, and how far its result has got.
type delivery struct {
	*visit
	plan    policy.Plan
	step    policy.RunRound
	round   *round.Round
	outcome policy.Outcome
}

// runRound runs a round and delivers its result. However that ends, the outcome is recorded.
func (v *visit) runRound(ctx context.Context, plan policy.Plan, step policy.RunRound) error {
	v.Log.Info(fmt.Sprintf("#%d: %s", v.snap.Number, report.Describe(step)))
	v.report.Did = append(v.report.Did, report.Describe(step))
	d := delivery{visit: v, plan: plan, step: step, outcome: policy.Outcome{On: step.Task.Head.Commit}}
	err := d.attempt(ctx)
	undelivered := []policy.Delivery{policy.Unable, policy.Stopped, policy.Withdrawn}
	if ctx.Err() != nil && slices.Contains(undelivered, d.outcome.Delivery) {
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

func (d *delivery) attempt(ctx context.Context) (err error) {
	if d.round, err = d.openRound(); err != nil {
		return d.unable(err)
	}
	defer func() { _ = d.round.Close() }() // the runner clears its temporary folder too
	task := d.step.Task
	if task.Issue != nil {
		task.Issue.Template = d.Template
	}
	if err = d.insist(ctx, func() (err error) { task.Failures, err = d.failures(ctx, d.step.Failed); return err }); err != nil {
		d.outcome.Delivery = policy.Cancelled
		return err
	}
	if d.outcome.Result, err = d.round.Run(ctx, task); err != nil {
		return d.unable(err)
	}
	if d.outcome.Result.Stop != nil {
		d.outcome.Delivery = policy.Stopped
		return nil
	}
	return d.deliver(ctx)
}

func (v *visit) openRound() (*round.Round, error) {
	if v.BadInput != nil {
		return nil, v.BadInput
	}
	env := v.Round
	env.Config, env.Remote, env.FetchToken = v.config, v.GitHub.Remote(), v.GitHub.Token().Value
	return round.Open(env)
}

func (d *delivery) unable(err error) error {
	d.outcome.Delivery, d.outcome.Refusal = policy.Unable, err.Error()
	return &unableError{err}
}

// recorded is the state with the outcome so far.
func (d *delivery) recorded() state.State {
	d.outcome.At = d.GitHub.Now()
	d.outcome.Refusal = d.Round.Secrets.Redact(d.outcome.Refusal)
	return policy.Record(d.state, d.step, d.outcome)
}
