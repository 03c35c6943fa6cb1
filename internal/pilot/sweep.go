package pilot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// sweepLimit is how many pull requests and issues one sweep works on. The next takes the rest.
const sweepLimit = 20

// candidate is a pull request or an issue whose outline says that something may be due.
type candidate struct {
	Subject
	since time.Time
}

// sweep looks over what is open, and reads deeply only what changed or whose time has come.
func (b *batch) sweep(ctx context.Context, filter github.Filter) error {
	survey, err := b.survey(ctx, filter)
	if err != nil {
		return err
	}
	cfg, _ := b.parseConfig(survey.Repository) // a visit reports a broken one
	outlines := survey.Outlines
	if filter == (github.Filter{}) && b.target.Commit == "" {
		others, err := b.beyondOpenPulls(ctx, cfg)
		if github.Is(err, github.RateLimited) {
			return err
		}
		b.keepFault(err)
		outlines = slices.Concat(outlines, others)
	}
	if err = learnWriters(ctx, b.GitHub, outlines); github.Is(err, github.RateLimited) {
		return err
	}
	b.keepFault(err)
	candidates := b.triage(outlines, cfg)
	b.Log.Debug(fmt.Sprintf("looked at %d, and will read %d in full", len(outlines), len(candidates)))
	visitedAll, err := b.visitInTurn(ctx, candidates)
	if err != nil {
		return err
	}

	// Rounds take long, and success must not be written over the status of one that was labelled meanwhile.
	if len(candidates) > 0 && len(unmarked(survey.Outlines, cfg)) > 0 && !b.DryRun && !b.GitHub.RateLimitLow() {
		if survey, err = b.survey(ctx, filter); err != nil {
			return err
		}
	}
	markedAll, err := b.markUntracked(ctx, unmarked(survey.Outlines, cfg))
	switch {
	case err != nil, survey.Whole && visitedAll && markedAll:
		return err
	case b.Onlooker:
		return errors.New("some pull requests or issues were left out, since little is left of GitHub's rate limit; try again within the hour")
	}
	b.Log.Log(ctx, LevelNotice, "The sweep stopped at its own limit, or to spare the rate limit. The next one goes on.")
	return nil
}

func (b *batch) survey(ctx context.Context, filter github.Filter) (github.Survey, error) {
	survey, err := b.GitHub.Survey(ctx, filter)
	survey.Outlines = slices.DeleteFunc(survey.Outlines, func(o pull.Snapshot) bool { return b.target.Commit != "" && o.Head.Commit != b.target.Commit })
	return survey, err
}

func (b *batch) visitInTurn(ctx context.Context, candidates []candidate) (all bool, err error) {
	busy := 0
	for _, c := range candidates {
		if busy == sweepLimit && !b.target.Unlimited || b.GitHub.RateLimitLow() {
			return false, nil
		}
		phase, err := b.visit(ctx, errand{Subject: c.Subject, alone: len(candidates) == 1})
		if err != nil {
			return false, err
		}
		if phase != pull.Untracked {
			busy++
		}
	}
	return true, nil
}

// beyondOpenPulls reads the open labelled issues, and the issues and pull requests that may have ended without our hearing of it.
func (b *batch) beyondOpenPulls(ctx context.Context, cfg config.Config) ([]pull.Snapshot, error) {
	var issues []pull.Snapshot
	var ended github.Survey
	var group errgroup.Group
	group.Go(func() (err error) { issues, err = b.GitHub.SurveyIssues(ctx, cfg.Label, true); return err })
	group.Go(func() (err error) { ended, err = b.GitHub.Survey(ctx, github.Filter{Ended: true}); return err })
	err := group.Wait()
	return append(issues, ended.Outlines...), err
}

// triage reports the outlines that are settled, and returns those to read deeply, the longest waiting first.
func (b *batch) triage(outlines []pull.Snapshot, cfg config.Config) (candidates []candidate) {
	now := b.GitHub.Now()
	issues := slices.DeleteFunc(slices.Clone(outlines), func(o pull.Snapshot) bool { return o.Issue == nil })
	waitlist := policy.NewWaitlist(issues, now)
	for _, o := range outlines {
		o.Run = b.Run
		stored, err := policy.Load(o)
		st := stored.State
		hasPlace := policy.OnWaitlist(st) && waitlist.Ahead(o.Number) < cfg.Issues.MaxOpen
		switch {
		case o.Lifecycle != pull.StillOpen && len(stored.Needs) == 0 && policy.Concluded(o, st):
		case err == nil && policy.Settled(o, st, now) && !hasPlace:
			b.visits = append(b.visits, report.Visit{
				Number: o.Number, Issue: o.Issue != nil, Title: o.Title, URL: o.URL, Head: o.Head.Commit, Plan: policy.Standing(st),
			})
		case o.Issue != nil || policy.MayBeTracked(o, cfg) || len(o.Siblings) > 0:
			// Each visit saves the state, and so goes to the back of the line.
			candidates = append(candidates, candidate{Subject{o.Number, o.Issue != nil}, cmp.Or(stored.Comment.Changed(), o.Description.Created)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.since.Compare(b.since) })
	return candidates
}
