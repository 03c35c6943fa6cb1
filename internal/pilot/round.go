package pilot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
)

// maxDeliveries bounds how often a result chases a head that keeps moving.
const maxDeliveries = 3

// unableError is a round that could not run. It fails the job, once it is recorded.
type unableError struct{ error }

// runRound runs a round and delivers its result. However that ends, the outcome is recorded.
func (v *visit) runRound(ctx context.Context, plan policy.Plan, step policy.RunRound) error {
	v.Log.Info(fmt.Sprintf("#%d: %s", v.snap.Number, report.Describe(step)))
	v.report.Did = append(v.report.Did, report.Describe(step))
	d := delivery{visit: v, plan: plan, step: step, outcome: policy.Outcome{On: step.Task.Head.Commit}}
	err := d.attempt(ctx)

	result := d.outcome.Result
	v.report.CostUSD += result.CostUSD
	v.report.BlockedHosts = slices.Compact(slices.Sorted(slices.Values(append(v.report.BlockedHosts, result.BlockedHosts...))))
	if d.outcome.Delivery != policy.Delivered && result.Patch != "" {
		v.report.Patch = v.Round.Secrets.Redact(result.Patch)
	}
	if v.state.Lease.Holder == v.run.Holder {
		d.record()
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

func (d *delivery) record() {
	d.outcome.At = d.GitHub.Now()
	d.outcome.Refusal = d.Round.Secrets.Redact(d.outcome.Refusal)
	d.state = policy.Record(d.state, d.step, d.outcome)
}

func (d *delivery) attempt(ctx context.Context) (err error) {
	env := d.Round
	env.Config, env.Remote, env.FetchToken = d.config, d.GitHub.Remote(), d.GitHub.Token().Value
	if d.round, err = round.Open(env); err == nil {
		defer func() { _ = d.round.Close() }() // the runner clears its temporary folder too
		task := d.step.Task
		task.Failures = d.failures(ctx, d.step.Failed)
		d.outcome.Result, err = d.round.Run(ctx, task)
	}
	if err != nil {
		d.outcome.Delivery, d.outcome.Refusal = policy.Unable, err.Error()
		return &unableError{err}
	}
	if d.outcome.Result.Stop != nil {
		d.outcome.Delivery = policy.Stopped
		return d.read(ctx)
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
	if head := d.snap.Head.Commit; head != d.outcome.On && d.outcome.Result.Commit != "" {
		replayed, ok, err := d.round.Replay(ctx, head)
		if err != nil || !ok {
			d.Log.Info(fmt.Sprintf("#%d moved to %s, where the patch no longer holds", d.snap.Number, head.Short()))
			return err
		}
		d.outcome.Result, d.outcome.On = replayed, head
		return round.ErrHeadMoved // the tests took time, so look again
	}

	d.outcome.Delivery = policy.Prepared
	d.record()
	d.plan.Next = d.state
	if err := d.saveStubbornly(ctx); err != nil {
		d.outcome.Delivery = policy.Withdrawn
		return err
	}
	if d.outcome.Result.Commit == "" {
		d.outcome.Delivery = policy.Delivered
		return nil
	}
	return d.push(ctx)
}

func (d *delivery) stillWanted(ctx context.Context) (bool, error) {
	if err := d.read(ctx); err != nil {
		return false, err
	}
	plan, err := d.decide(ctx)
	retargeted := d.outcome.Result.Merged && d.snap.Base.Branch != d.step.Task.Base.Branch
	return err == nil && plan.Phase == pull.Working && d.state.Lease.Holder == d.run.Holder && !retargeted, err
}

// saveStubbornly tries twice, as paid work depends on it and an edit can be repeated without harm.
func (d *delivery) saveStubbornly(ctx context.Context) error {
	err := d.save(ctx, d.plan)
	if github.Is(err, github.Transient) {
		return d.save(ctx, d.plan)
	}
	return err
}

func (d *delivery) push(ctx context.Context) error {
	token, err := d.pushToken(ctx)
	if err != nil {
		d.outcome.Delivery, d.outcome.Refusal = policy.Refused, "No token to push with: "+err.Error()
		return &unableError{err}
	}
	err = d.round.Push(ctx, token.Value)
	refusal, refused := errors.AsType[*round.PushRefusedError](err)
	switch {
	case err == nil:
		d.outcome.Delivery = policy.Delivered
		d.Log.Info(fmt.Sprintf("#%d: pushed %s", d.snap.Number, d.outcome.Result.Commit.Short()))
		return nil
	case errors.Is(err, round.ErrHeadMoved):
		d.outcome.Delivery = policy.Withdrawn
		return err
	case refused:
		d.outcome.Delivery = policy.Refused
		d.outcome.Refusal = fmt.Sprintf("GitHub refused the push with `%s`: %s", token.Name, refusal.Reason)
		return nil
	default:
		d.outcome.Delivery = policy.Uncertain
		return &github.Error{Kind: github.Transient, Message: "push: " + err.Error()}
	}
}

// pushToken mints an App's token only now, since a round can outlast its hour.
func (p *Pilot) pushToken(ctx context.Context) (github.Token, error) {
	if p.App == nil {
		return cmp.Or(p.PushToken, p.GitHub.Token()), nil
	}
	token, err := p.GitHub.Mint(ctx, p.App)
	if err == nil {
		p.Mask(token.Value)
	}
	return token, err
}
