package pilot

import (
	"cmp"
	"context"
	"fmt"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/text"
)

// apply takes a plan's steps, and records what came of each. All that can share a request go first, in one.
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
		first = cmp.Or(first, v.record(batched[i], err))
	}
	for _, step := range single {
		if round, ok := step.(policy.RunRound); ok {
			// Its lease is saved, so it must run whatever became of a reaction.
			return v.runRound(ctx, plan, round)
		}
		first = cmp.Or(first, v.record(step, v.take(ctx, plan, step)))
	}
	return first
}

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
	case policy.Tell:
		return github.Comment(v.snap.ID, report.Note(v.snap, plan, s, v.config.Nudge.Instruction)), true
	default:
		return github.Mutation{}, false
	}
}

func (v *visit) take(ctx context.Context, plan policy.Plan, step policy.Step) error {
	switch s := step.(type) {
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
func (v *visit) record(step policy.Step, err error) error {
	outcome := policy.Outcome{At: v.GitHub.Now()}
	if err != nil {
		switch step.(type) {
		case policy.Reply, policy.ReplyAll:
			return err
		}
		if !github.IsRefusal(err) {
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
	client := v.GitHub
	switch {
	case v.ReviewToken.Value != "":
		client = client.As(v.ReviewToken)
	case bot.Summon.NeedsPerson && v.snap.Repository.Viewer.Bot:
		return &github.Error{Kind: github.Refused, Message: "it ignores other bots, so set `review-token` to a person's token"}
	}
	if bot.Summon.Comment == "" {
		return client.RequestReview(ctx, v.snap.Number, bot.Summon.RequestLogin)
	}
	return client.Apply(ctx, github.Comment(v.snap.ID, text.Trusted(bot.Summon.Comment)))[0]
}
