package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// patrol sweeps until it is stopped.
func (d *driver) patrol(ctx context.Context) error {
	var open []pilot.Subject
	err := d.repeat(ctx, func() (done bool, err error) {
		visits, err := d.fly(ctx, everything())
		if err != nil {
			return false, err
		}
		if len(visits) == 0 && d.once {
			d.log.Info("Nothing is due.")
		}
		// A sweep sees only what is open, and no event tells a terminal that something was merged.
		before := open
		open = subjectsOf(visits, isTracked)
		gone := slices.DeleteFunc(before, func(s pilot.Subject) bool { return slices.Contains(open, s) })
		if len(gone) > 0 {
			_, err = d.fly(ctx, pilot.Target{Subjects: gone})
		}
		return false, err
	})
	if ctx.Err() != nil && !d.once {
		d.log.Info(stopped)
		return nil
	}
	return err
}

// follow drives a target, and what it leads to, for as long as no person is needed.
func (d *driver) follow(ctx context.Context, target pilot.Target) error {
	return d.repeat(ctx, func() (done bool, err error) {
		visits, err := d.fly(ctx, target)
		if len(visits) == 0 {
			return err == nil && d.once, err
		}
		target = pilot.Target{Subjects: subjectsOf(visits, isUnderWay)}
		for _, v := range visits {
			// An issue's work goes on in its pull request.
			pr := pilot.Subject{Number: v.Plan.Next.Issue.Pull}
			if hasBlocker(v, pull.PullRequestOpen) && !slices.ContainsFunc(visits, func(v report.Visit) bool { return v.Number == pr.Number }) {
				target.Subjects = append(target.Subjects, pr)
			}
		}
		return len(target.Subjects) == 0, err
	})
}

// repeat rests between flights, and outlasts any fault but a token that GitHub does not know.
func (d *driver) repeat(ctx context.Context, flight func() (done bool, err error)) error {
	told := ""
	for first := true; ; first = false {
		done, err := flight()
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case done, d.once, github.Is(err, github.BadToken), first && err != nil && len(d.changes) == 0 && !github.Is(err, github.Transient):
			return err
		case err == nil:
			told = ""
		case err.Error() != told:
			told = err.Error()
			d.log.Warn(told)
		}
		d.rest(ctx, err)
	}
}

func (d *driver) rest(ctx context.Context, after error) {
	if repo, err := d.client.Repository(ctx); err == nil {
		d.repo = repo
	}
	cfg, _ := d.config() // a flight reports a broken one
	length := cfg.Issues.Cooldown
	if fault, ok := errors.AsType[*github.Error](after); ok {
		length.Duration = max(length.Duration, fault.RetryAt.Sub(d.client.Now()))
	}
	d.progress.show(fmt.Sprintf("Resting for %s. Ctrl+C stops", length))
	sleep(ctx, length.Duration)
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

func subjectsOf(visits []report.Visit, keep func(report.Visit) bool) []pilot.Subject {
	var subjects []pilot.Subject
	for _, v := range visits {
		s := pilot.Subject{Number: v.Number, Issue: v.Issue}
		// Of two visits, the later counts.
		if subjects = slices.DeleteFunc(subjects, func(earlier pilot.Subject) bool { return earlier == s }); keep(v) {
			subjects = append(subjects, s)
		}
	}
	return subjects
}

// isTracked includes an issue that is passed over, since its blocker says why.
func isTracked(v report.Visit) bool {
	return v.Plan.Phase != pull.Untracked || len(v.Plan.Blockers) > 0
}

func isUnderWay(v report.Visit) bool {
	return slices.Contains([]pull.Phase{pull.Working, pull.Waiting, pull.Queued}, v.Plan.Phase) &&
		!hasBlocker(v, pull.PullRequestOpen, pull.Draft, pull.Paused)
}

func hasBlocker(v report.Visit, codes ...pull.Code) bool {
	return slices.ContainsFunc(v.Plan.Blockers, func(b pull.Blocker) bool { return slices.Contains(codes, b.Code) })
}
