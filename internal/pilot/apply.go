package pilot

import (
	"cmp"
	"context"
	"fmt"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/text"
)

// apply takes a plan's steps, and records what came of each. Those that can share a request go first.
func (v *visit) apply(ctx context.Context, plan policy.Plan) error {
	var batched, single []policy.Step
	var mutations []github.Mutation
	for _, step := range plan.Steps {
		if m, ok := v.mutation(plan, step); ok {
			batched, mutations = append(batched, step), append(mutations, m)
		} else {
			single = append(single, step)
		}
	}
	var first error
	for i, err := range v.GitHub.Apply(ctx, mutations...) {
		first = cmp.Or(first, v.record(batched[i], policy.Outcome{}, err))
	}
	for _, step := range single {
		var outcome policy.Outcome
		var err error
		switch s := step.(type) {
		case policy.RunRound:
			return v.runRound(ctx, plan, s) // its lease is saved, so it must run whatever became of a reaction
		case policy.OpenPull:
			outcome.Pull, err = v.openPull(ctx, s)
		default:
			err = v.take(ctx, plan, step)
		}
		first = cmp.Or(first, v.record(step, outcome, err))
	}
	return first
}

// mutation is the step as part of a batch, if it can be one.
func (v *visit) mutation(plan policy.Plan, step policy.Step) (github.Mutation, bool) {
	switch s := step.(type) {
	case policy.Reply:
		return github.Reply(s.Thread, report.Reply(v.snap.Repository, s.Answer)), true
	case policy.ReplyAll:
		return github.Comment(v.snap.ID, report.ReplyAll(v.snap.Repository, s)), true
	case policy.Resolve:
		return github.Resolve(s.Thread), true
	case policy.React:
		return github.React(s.Comment, s.Understood), true
	case policy.PostReview:
		return github.Review(v.snap.ID, s.Review.Commit, report.Review(v.snap.Repository, s.Review)), true
	case policy.Dequeue:
		return github.Dequeue(v.snap.ID), true
	case policy.Tell:
		return github.Comment(v.snap.ID, report.Note(v.snap, plan, s, v.config.Nudge.Instruction)), true
	default:
		return github.Mutation{}, false
	}
}

// take takes a step that has a request of its own.
func (v *visit) take(ctx context.Context, plan policy.Plan, step policy.Step) error {
	switch s := step.(type) {
	case policy.Once:
		return v.take(ctx, plan, s.Step)
	case policy.Delegate:
		return v.asPerson(true, func(c *github.Client) error {
			return c.ApplyOne(ctx, github.Comment(v.snap.ID, report.Delegation(v.snap, s)))
		})
	case policy.Merge:
		return v.merge(ctx, s)
	case policy.DeleteBranch:
		return v.GitHub.ApplyOne(ctx, github.MoveBranch(v.snap.Repository.ID, s.Ref.Branch, s.Ref.Commit, ""))
	case policy.VisitIssue:
		v.onward = append(v.onward, errand{Subject: Subject{Number: s.Number, Issue: true}})
		return nil
	case policy.Label:
		return v.GitHub.Label(ctx, v.snap.Number, s.Name, s.Add)
	case policy.HandOver:
		return v.handOver(ctx, s)
	case policy.CloseIssue:
		return v.GitHub.CloseIssue(ctx, v.snap.Number)
	case policy.Summon:
		return v.summon(ctx, s.Bot)
	case policy.Rerun:
		return v.GitHub.Rerun(ctx, s.Run)
	case policy.RequestReview:
		return v.GitHub.RequestReview(ctx, v.snap.Number, s.People...)
	case policy.Notify:
		return v.notify(ctx, report.Notify(v.snap, plan))
	default:
		return fmt.Errorf("no way to take the step %T", step)
	}
}

// record notes a step's outcome. A refusal is an outcome too, which policy
// works around, except that an answer must be posted.
func (v *visit) record(step policy.Step, outcome policy.Outcome, err error) error {
	outcome.At = v.GitHub.Now()
	if err != nil {
		switch step.(type) {
		case policy.Reply, policy.ReplyAll, policy.PostReview:
			return err
		}
		if !github.IsRefusal(err) {
			if _, mayHaveHappened := step.(policy.Notify); !mayHaveHappened {
				v.untaken.Steps = append(v.untaken.Steps, step)
			}
			return err
		}
		outcome.Refusal = v.Round.Secrets.Redact(err.Error())
		v.Log.Warn(fmt.Sprintf("#%d: could not %s: %v", v.snap.Number, report.Describe(step), err))
	} else {
		v.report.Did = append(v.report.Did, report.Describe(step))
	}
	v.state = policy.Record(v.state, step, outcome)
	return nil
}

func (v *visit) summon(ctx context.Context, bot reviewer.Bot) error {
	return v.asPerson(bot.Summon.NeedsPerson, func(c *github.Client) error {
		if bot.Summon.Comment == "" {
			return c.RequestReview(ctx, v.snap.Number, bot.Summon.RequestLogin)
		}
		return c.ApplyOne(ctx, github.Comment(v.snap.ID, text.Trusted(bot.Summon.Comment)))
	})
}

func (v *visit) merge(ctx context.Context, step policy.Merge) error {
	if step.Enqueue && v.App == nil && v.PushToken.Value == "" && v.snap.Repository.Viewer.Is(pull.ActionsBot()) {
		return &github.Error{Kind: github.Refused, Message: "the merge queue runs no checks for the workflow's own token, so set `push-token` or `app-id`"}
	}
	pusher, err := v.pusher(ctx)
	if err != nil {
		return err
	}
	if step.Enqueue {
		return pusher.ApplyOne(ctx, github.Enqueue(v.snap.ID, step.Head))
	}
	return pusher.Merge(ctx, v.snap.Number, step.Head, step.Method)
}
