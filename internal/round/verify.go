package round

import (
	"context"
	"errors"
	"slices"

	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

// verify freezes the work tree, and holds the patch and the answer to every check.
// After a refusal, the work tree is as the agent left it.
func (j *job) verify(ctx context.Context, a answer) error {
	if err := j.freeze(ctx); err != nil {
		return err
	}
	if s := j.undecided(a); s != nil {
		return s
	}
	frozen := j.patch
	unclaimed := frozen.Diff != "" && len(j.items) > 0 &&
		!slices.ContainsFunc(a.Claims, func(c gate.Claim) bool { return c.Outcome == task.Fixed })
	if unclaimed {
		j.patch = j.work.Unchanged()
	}
	if err := j.judge(ctx, a); err != nil {
		j.patch = frozen
		return err
	}
	if unclaimed {
		j.Log.Info("Dropping edits that no verdict accounts for")
		if err := j.work.Restore(ctx, j.patch); err != nil {
			return err
		}
	}
	j.result.Summary, j.description = a.Summary, a.Description
	return j.test(ctx)
}

// undecided stops at a conflict that the agent leaves to a person: half a merge cannot be pushed.
func (j *job) undecided(a answer) *stop {
	for _, item := range j.items {
		for _, claim := range a.Claims {
			if item.Conflict != nil && claim.ID == item.ID && claim.Outcome == task.Ask {
				return stopf(task.NeedsDecision, "The conflict in `%s` needs a decision: %s", item.Conflict.Path, claim.Explanation)
			}
		}
	}
	return nil
}

// judge applies the gate and checks the claims, and reports the problems of both at once.
func (j *job) judge(ctx context.Context, a answer) error {
	patch, err := gate.Parse(j.patch.Diff)
	if err != nil {
		return err
	}
	var cited []string
	for _, claim := range a.Claims {
		for _, at := range claim.Evidence {
			if claim.Outcome != task.Fixed || len(j.conflicts) > 0 {
				cited = append(cited, at.Path)
			}
		}
	}
	facts := gate.Facts{Patch: patch, Revisions: j.work.Revisions, Merging: j.work.Merging()}
	if facts.Files, err = j.work.Read(ctx, string(j.patch.Tree), cited); err != nil {
		return err
	}
	lost, err := j.lostWork(ctx, patch, a.Claims)
	if err != nil {
		return err
	}
	problems := append(j.judgeClaims(facts, a.Claims), lost...)

	err = j.applyGate(ctx)
	if err == nil && len(problems) > 0 {
		err = stopf(task.Stalled, "The agent's verdicts did not hold up: %s", firstOf(problems))
	}
	if refusal, ok := errors.AsType[*stop](err); ok {
		refusal.problems = append(refusal.problems, problems...)
	}
	return err
}

func (j *job) applyGate(ctx context.Context) error {
	patch, err := gate.Parse(j.patch.Diff)
	if err != nil {
		return err
	}
	whole, err := j.work.Read(ctx, string(j.patch.Tree), patch.NeedsWhole())
	if err != nil {
		return err
	}
	if patch, err = j.ownLines(ctx, patch.WithWhole(whole)); err != nil {
		return err
	}
	violations := j.policy.Check(patch)
	for _, r := range j.patch.Refused {
		violations = append(violations, gate.Violation{Rule: task.SpecialFile, Path: r.Path, Detail: r.Reason})
	}
	if len(violations) == 0 {
		return nil
	}
	var problems []string
	for _, v := range violations {
		problems = append(problems, v.String()+".")
	}
	refusal := stopf(task.GateRefused, "The patch breaks the rule %s", firstOf(problems)).correctable(problems...)
	for _, v := range violations {
		if !slices.Contains(refusal.Rules, v.Rule) {
			refusal.Rules = append(refusal.Rules, v.Rule)
		}
	}
	return refusal
}
