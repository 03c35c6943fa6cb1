package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/report"
)

// watch redraws the table on a terminal, and anywhere else prints a line for each change.
func (b board) watch(ctx context.Context, interval time.Duration) error {
	seen, listed := changes{}, make([]listing, len(b.remotes))
	for ctx.Err() == nil {
		var err error
		if b.asJSON || width(b.Out) == 0 {
			for i, r := range b.remotes {
				err = errors.Join(err, b.printChanges(ctx, r, seen, &listed[i]))
			}
		} else {
			err = b.redraw(ctx, interval)
		}
		if github.Is(err, github.BadToken) {
			return err
		}
		if err != nil && ctx.Err() == nil {
			b.logger().Warn(err.Error())
			for _, r := range b.remotes {
				r.refresh(ctx) // the fault may be a config that is mended meanwhile
			}
		}
		_ = pilot.Sleep(ctx, interval) // Ctrl+C is how a watch is meant to end
	}
	return nil
}

func (b board) printChanges(ctx context.Context, r *remote, seen changes, last *listing) error {
	visits, err := r.tracked(ctx)
	if err == nil {
		if gone := last.replace(visits); len(gone) > 0 {
			var ended []report.Visit
			ended, err = r.judge(ctx, pilot.Target{Subjects: gone})
			visits = append(visits, ended...)
		}
	}
	for _, v := range visits {
		if seen.note(r.repo.Name, v) {
			b.printChange(r.repo.Name, v, b.asJSON)
		}
	}
	return err
}

// redraw leaves the last table up when nothing could be read.
func (b board) redraw(ctx context.Context, interval time.Duration) error {
	rows, err := b.rows(ctx)
	if ctx.Err() != nil || err != nil && len(rows) == 0 {
		return err
	}
	_, _ = fmt.Fprint(b.Out, ansi.CursorHomePosition, ansi.EraseScreenBelow)
	b.print(rows)
	b.say("\n%s", faint(fmt.Sprintf("As of %s, every %s. Ctrl+C stops.", time.Now().Format(time.TimeOnly), interval)))
	return err
}
