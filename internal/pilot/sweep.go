package pilot

import (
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
	survey, err := b.GitHub.Survey(ctx, filter)
	if err != nil {
		return err
	}
	cfg, _ := b.parseConfig(survey.Repository) // a visit reports a broken one
	outlines := slices.DeleteFunc(survey.Outlines, func(o pull.Snapshot) bool { return b.target.Commit != "" && o.Head.Commit != b.target.Commit })
	if filter == (github.Filter{}) && b.target.Commit == "" {
		others, err := b.beyondOpenPulls(ctx, cfg)
		if github.Is(err, github.RateLimited) {
			return err
		}
		b.keepFault(err)
		outlines = append(outlines, others...)
	}
	candidates, unmarked := b.triage(outlines, cfg)

	busy, whole := 0, survey.Whole
	for _, c := range candidates {
		if busy == sweepLimit && !b.target.Unlimited || b.GitHub.RateLimitLow() {
			whole = false
			break
		}
		phase, err := b.visit(ctx, errand{Subject: c.Subject, alone: len(candidates) == 1})
		if err != nil {
			return err
		}
		if phase != pull.Untracked {
			busy++
		}
	}
	for _, head := range unmarked {
		if b.GitHub.RateLimitLow() {
			whole = false
			break
		}
		if err := b.setStatus(ctx, head, report.NotTracked(), ""); err != nil {
			return err
		}
	}
	b.Log.Debug(fmt.Sprintf("looked at %d, and read %d in full", len(outlines), len(candidates)))
	if !whole && b.Onlooker {
		return errors.New("some pull requests or issues were left out, since little is left of GitHub's rate limit; try again within the hour")
	}
	if !whole {
		b.Log.Log(ctx, LevelNotice, "The sweep stopped at its own limit, or to spare the rate limit. The next one goes on.")
	}
	return nil
}

// beyondOpenPulls reads the labelled issues, and the pull requests that ended without our hearing of it.
func (b *batch) beyondOpenPulls(ctx context.Context, cfg config.Config) ([]pull.Snapshot, error) {
	var issues []pull.Snapshot
	var ended github.Survey
	var group errgroup.Group
	group.Go(func() (err error) { issues, err = b.GitHub.SurveyIssues(ctx, cfg.Label); return err })
	group.Go(func() (err error) { ended, err = b.GitHub.Survey(ctx, github.Filter{Ended: true}); return err })
	err := group.Wait()
	return append(issues, slices.DeleteFunc(ended.Outlines, func(o pull.Snapshot) bool {
		stored, _ := policy.Load(o)
		return policy.Concluded(o, stored.State)
	})...), err
}

// triage sorts outlines into the settled, which it reports, those to read deeply
// (the longest waiting first), and the heads of untracked ones that lack their status.
func (b *batch) triage(outlines []pull.Snapshot, cfg config.Config) (candidates []candidate, unmarked []pull.Commit) {
	now := b.GitHub.Now()
	issues := slices.DeleteFunc(slices.Clone(outlines), func(o pull.Snapshot) bool { return o.Issue == nil })
	waitlist := policy.NewWaitlist(issues, now)
	for _, o := range outlines {
		o.Run = b.Run
		stored, err := policy.Load(o)
		st := stored.State
		hasPlace := policy.OnWaitlist(st) && waitlist.Ahead(o.Number) < cfg.Issues.MaxOpen
		switch {
		case err == nil && policy.Settled(o, st, now) && !hasPlace:
			b.visits = append(b.visits, report.Visit{
				Number: o.Number, Issue: o.Issue != nil, Title: o.Title, URL: o.URL, Head: o.Head.Commit, Plan: policy.Standing(st),
			})
		case o.Issue != nil:
			candidates = append(candidates, candidate{Subject{o.Number, true}, o.Description.Created})
		case policy.MayBeTracked(o, cfg) || len(o.Siblings) > 0:
			since := o.StatusAt
			if !st.WakeAt.IsZero() && st.WakeAt.Before(now) {
				since = st.WakeAt
			}
			candidates = append(candidates, candidate{Subject{Number: o.Number}, since})
		case !isMarked(o):
			unmarked = append(unmarked, o.Head.Commit)
		}
	}
	unmarked = slices.DeleteFunc(unmarked, func(head pull.Commit) bool {
		return slices.ContainsFunc(outlines, func(o pull.Snapshot) bool { return o.Fork && o.Head.Commit == head && policy.MayBeTracked(o, cfg) })
	})
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.since.Compare(b.since) })
	return candidates, unmarked
}
