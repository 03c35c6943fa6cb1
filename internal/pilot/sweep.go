package pilot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// sweepLimit is how many pull requests one sweep works on. The next takes the rest.
const sweepLimit = 20

// suspect is a pull request whose outline says that something may be due.
type suspect struct {
	number int
	since  time.Time
}

// sweep looks over open pull requests, and reads deeply only those that changed or whose time has come.
func (p *Pilot) sweep(ctx context.Context, filter github.Filter, t Target) ([]report.Visit, error) {
	outlines, whole, err := p.GitHub.Survey(ctx, filter)
	if err != nil || len(outlines) == 0 {
		return nil, err
	}
	if t.Commit != "" {
		outlines = slices.DeleteFunc(outlines, func(o pull.Snapshot) bool { return o.Head.Commit != t.Commit })
	}
	visits, suspects, unmarked := p.triage(outlines)

	var errs []error
	busy := 0
	for _, s := range suspects {
		if busy == sweepLimit || p.GitHub.RateLimitLow() {
			whole = false
			break
		}
		v := p.newVisit(s.number, t)
		v.maySleep = len(suspects) == 1
		err := v.attend(ctx)
		if v.report.Plan.Phase != "" {
			visits = append(visits, v.report)
		}
		if v.report.Plan.Phase != pull.Untracked {
			busy++
		}
		if github.Is(err, github.RateLimited, github.BadToken) || ctx.Err() != nil {
			return visits, err
		}
		if err != nil && !slices.ContainsFunc(errs, func(e error) bool { return e.Error() == err.Error() }) {
			errs = append(errs, err)
		}
	}
	for _, head := range unmarked {
		if p.GitHub.RateLimitLow() {
			whole = false
			break
		}
		if err := p.setStatus(ctx, head, report.NotTracked(), ""); err != nil {
			return visits, errors.Join(append(errs, err)...)
		}
	}
	p.Log.Info(fmt.Sprintf("open pull requests looked at: %d, read in full: %d", len(outlines), len(suspects)))
	if !whole {
		p.Log.Log(ctx, LevelNotice, "The sweep stopped at its own limit, or to spare the rate limit. The next one goes on.")
	}
	return visits, errors.Join(errs...)
}

// triage sorts outlines into the settled, those to read deeply (the longest
// waiting first), and the heads of untracked ones that lack their status.
func (p *Pilot) triage(outlines []pull.Snapshot) (settled []report.Visit, suspects []suspect, unmarked []pull.Commit) {
	if len(outlines) == 0 {
		return nil, nil, nil
	}
	cfg, _ := p.parseConfig(outlines[0].Repository) // a visit reports a broken one
	now := p.GitHub.Now()
	for _, o := range outlines {
		o.Run = p.Run
		stored, err := policy.Load(o)
		switch st := stored.State; {
		case err == nil && policy.Settled(o, st, now):
			settled = append(settled, report.Visit{Number: o.Number, URL: o.URL, Head: o.Head.Commit, Plan: standing(st)})
		case policy.Concerns(o, cfg) || len(o.Siblings) > 0:
			since := o.StatusAt
			if !st.WakeAt.IsZero() && st.WakeAt.Before(now) {
				since = st.WakeAt
			}
			suspects = append(suspects, suspect{o.Number, since})
		case o.Status != report.NotTracked().Value():
			unmarked = append(unmarked, o.Head.Commit)
		}
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return a.since.Compare(b.since) })
	return settled, suspects, unmarked
}
