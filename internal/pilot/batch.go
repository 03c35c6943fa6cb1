package pilot

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// batch is all the visits that one target leads to.
type batch struct {
	*Pilot
	target Target
	visits []report.Visit
	// faults are those of single visits, which do not hold up the others.
	faults []error
}

// errand is a visit that is still to be made.
type errand struct {
	Subject
	// dispatcher asked for it, if a person did.
	dispatcher pull.Actor
	// alone is set when no other visit waits behind it, so that it may sleep.
	alone bool
}

func (b *batch) visitAll(ctx context.Context) error {
	subjects := b.target.Subjects
	switch group := b.target.MergeGroup; {
	case group != "":
		// Each pull request in the group had to be green to enter the queue.
		b.Log.Info(fmt.Sprintf("merge group %s: not tracked", group.Short()))
		return b.setStatus(ctx, group, report.NotTracked(), "")
	case b.target.Task != "":
		number, err := b.fileTask(ctx, b.target.Task)
		if number == 0 {
			return err
		}
		subjects = []Subject{{Number: number, Issue: true}}
	}
	for _, s := range subjects {
		if _, err := b.visit(ctx, errand{Subject: s, dispatcher: b.target.Dispatcher, alone: len(subjects) == 1}); err != nil {
			return err
		}
	}
	for _, filter := range b.target.Surveys {
		if err := b.sweep(ctx, filter); err != nil {
			return err
		}
	}
	return nil
}

// visit makes one, and those that it leads to. Its error is one that would fail every other visit too.
func (b *batch) visit(ctx context.Context, e errand) (pull.Phase, error) {
	v := b.newVisit(e.Subject)
	v.run.Dispatcher, v.maySleep = e.dispatcher, e.alone
	v.unprivileged, v.mayBeHanded = b.target.Unprivileged, b.target.MayBeHanded
	err := v.attend(ctx)
	if v.report.Plan.Phase != "" {
		b.visits = append(b.visits, v.report)
	}
	if github.Is(err, github.RateLimited, github.BadToken) || ctx.Err() != nil {
		return "", cmp.Or(err, ctx.Err())
	}
	b.keepFault(err)
	for _, next := range v.onward {
		if _, err := b.visit(ctx, next); err != nil {
			return "", err
		}
	}
	return v.report.Plan.Phase, nil
}

// keepFault leaves a fault for the end of the run, so that it holds up nothing else.
func (b *batch) keepFault(err error) {
	if err != nil && !slices.ContainsFunc(b.faults, func(known error) bool { return known.Error() == err.Error() }) {
		b.faults = append(b.faults, err)
	}
}
