package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// sweepUntilStopped is `run` with no number.
func (d *driver) sweepUntilStopped(ctx context.Context) error {
	var last listing
	err := d.repeat(ctx, func() (done bool, err error) {
		visits, err := d.handle(ctx, everything())
		if err != nil {
			return false, err
		}
		if len(visits) == 0 && d.once {
			d.log.Info("Nothing is due.")
		}
		if gone := last.replace(visits); len(gone) > 0 {
			_, err = d.handle(ctx, pilot.Target{Subjects: gone})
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
		visits, err := d.handle(ctx, target)
		if len(visits) == 0 {
			return err == nil && d.once, err
		}
		target = pilot.Target{Subjects: subjectsOf(visits, isUnderWay)}
		for _, v := range visits {
			// An issue's work goes on in its pull request.
			pr := pilot.Subject{Number: v.Pull()}
			if hasBlocker(v, pull.PullRequestOpen) && !slices.ContainsFunc(visits, func(v report.Visit) bool { return v.Number == pr.Number }) {
				target.Subjects = append(target.Subjects, pr)
			}
		}
		return len(target.Subjects) == 0, err
	})
}

// repeat rests between turns. It gives up on a token that GitHub does not know, and on a
// lasting fault before anything has worked; any other it warns of, once in a row.
func (d *driver) repeat(ctx context.Context, turn func() (done bool, err error)) error {
	told := ""
	for first := true; ; first = false {
		done, err := turn()
		falseStart := first && err != nil && len(d.changes) == 0 && !github.Is(err, github.Transient)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case done, d.once, falseStart, github.Is(err, github.BadToken):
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
	d.refresh(ctx)
	cfg, _ := d.config() // the next turn reports a broken one
	length := cfg.Issues.Cooldown
	if fault, ok := errors.AsType[*github.Error](after); ok {
		length.Duration = max(length.Duration, fault.RetryAt.Sub(d.client.Now()))
	}
	d.progress.show(fmt.Sprintf("Resting for %s. Ctrl+C stops", length))
	_ = pilot.Sleep(ctx, length.Duration) // the next turn ends at once
}

func isUnderWay(v report.Visit) bool {
	return slices.Contains([]pull.Phase{pull.Working, pull.Waiting, pull.Queued}, v.Plan.Phase) &&
		!hasBlocker(v, pull.PullRequestOpen, pull.Draft, pull.Paused)
}

func hasBlocker(v report.Visit, codes ...pull.Code) bool {
	return slices.ContainsFunc(v.Plan.Blockers, func(b pull.Blocker) bool { return slices.Contains(codes, b.Code) })
}
