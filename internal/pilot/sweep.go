package pilot

import (
	"context"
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

// suspect is a pull request or an issue whose outline says that something may be due.
type suspect struct {
	Subject
	since time.Time
}

// sweep looks over what is open, and reads deeply only what changed or whose time has come.
func (f *flight) sweep(ctx context.Context, filter github.Filter) error {
	survey, err := f.GitHub.Survey(ctx, filter)
	if err != nil {
		return err
	}
	cfg, _ := f.parseConfig(survey.Repository) // a visit reports a broken one
	outlines := slices.DeleteFunc(survey.Outlines, func(o pull.Snapshot) bool { return f.target.Commit != "" && o.Head.Commit != f.target.Commit })
	if filter == (github.Filter{}) && f.target.Commit == "" {
		others, err := f.beyondOpenPulls(ctx, cfg)
		if github.Is(err, github.RateLimited) {
			return err
		}
		f.note(err)
		outlines = append(outlines, others...)
	}
	suspects, unmarked := f.triage(outlines, cfg)

	busy, whole := 0, survey.Whole
	for _, s := range suspects {
		if busy == sweepLimit && !f.target.Unlimited || f.GitHub.RateLimitLow() {
			whole = false
			break
		}
		phase, err := f.attend(ctx, stop{Subject: s.Subject}, len(suspects) == 1)
		if err != nil {
			return err
		}
		if phase != pull.Untracked {
			busy++
		}
	}
	for _, head := range unmarked {
		if f.GitHub.RateLimitLow() {
			whole = false
			break
		}
		if err := f.setStatus(ctx, head, report.NotTracked(), ""); err != nil {
			return err
		}
	}
	f.Log.Debug(fmt.Sprintf("looked at %d, and read %d in full", len(outlines), len(suspects)))
	if !whole {
		f.Log.Log(ctx, LevelNotice, "The sweep stopped at its own limit, or to spare the rate limit. The next one goes on.")
	}
	return nil
}

// beyondOpenPulls reads the labelled issues, and the pull requests that ended without our hearing of it.
func (f *flight) beyondOpenPulls(ctx context.Context, cfg config.Config) ([]pull.Snapshot, error) {
	var issues []pull.Snapshot
	var ended github.Survey
	var group errgroup.Group
	group.Go(func() (err error) { issues, err = f.GitHub.SurveyIssues(ctx, cfg.Label); return err })
	group.Go(func() (err error) { ended, err = f.GitHub.Survey(ctx, github.Filter{Ended: true}); return err })
	err := group.Wait()
	return append(issues, slices.DeleteFunc(ended.Outlines, func(o pull.Snapshot) bool {
		stored, _ := policy.Load(o)
		return policy.Concluded(o, stored.State)
	})...), err
}

// triage sorts outlines into the settled, which it reports, those to read deeply
// (the longest waiting first), and the heads of untracked ones that lack their status.
func (f *flight) triage(outlines []pull.Snapshot, cfg config.Config) (suspects []suspect, unmarked []pull.Commit) {
	now := f.GitHub.Now()
	issues := slices.DeleteFunc(slices.Clone(outlines), func(o pull.Snapshot) bool { return o.Issue == nil })
	line := policy.NewLine(issues, now)
	for _, o := range outlines {
		o.Run = f.Run
		stored, err := policy.Load(o)
		st := stored.State
		hasPlace := policy.InLine(st) && line.Ahead(o.Number) < cfg.Issues.MaxOpen
		switch {
		case err == nil && policy.Settled(o, st, now) && !hasPlace:
			f.visits = append(f.visits, report.Visit{
				Number: o.Number, Issue: o.Issue != nil, Title: o.Title, URL: o.URL, Head: o.Head.Commit, Plan: standing(st),
			})
		case o.Issue != nil:
			suspects = append(suspects, suspect{Subject{o.Number, true}, o.Description.Created})
		case policy.Concerns(o, cfg) || len(o.Siblings) > 0:
			since := o.StatusAt
			if !st.WakeAt.IsZero() && st.WakeAt.Before(now) {
				since = st.WakeAt
			}
			suspects = append(suspects, suspect{Subject{Number: o.Number}, since})
		case !isMarked(o):
			unmarked = append(unmarked, o.Head.Commit)
		}
	}
	unmarked = slices.DeleteFunc(unmarked, func(head pull.Commit) bool {
		return slices.ContainsFunc(outlines, func(o pull.Snapshot) bool { return o.Fork && o.Head.Commit == head && policy.Concerns(o, cfg) })
	})
	slices.SortStableFunc(suspects, func(a, b suspect) int { return a.since.Compare(b.since) })
	return suspects, unmarked
}
