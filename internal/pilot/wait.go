package pilot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/report"
)

const (
	// FaultPause lets a write that timed out show, before we look whether it happened.
	FaultPause = 5 * time.Second
	// napLength is how often a sleeping run looks whether its wait has ended early.
	napLength = 15 * time.Second
)

// sleepThrough sleeps until the next look is due, if that is within the time that is left for sleeping,
// and reports whether it did.
func (v *visit) sleepThrough(ctx context.Context, patience *time.Duration) (bool, error) {
	wakeAt := v.report.Plan.Next.WakeAt
	wait := wakeAt.Sub(v.GitHub.Now())
	if !v.maySleep || wakeAt.IsZero() || *patience <= 0 || wait > *patience {
		return false, nil
	}
	v.Log.Info(fmt.Sprintf("#%d %s; waiting up to %s", v.snap.Number, report.Headline(v.report.Plan), wait))
	for {
		nap := min(napLength, max(time.Second, wakeAt.Sub(v.GitHub.Now())))
		*patience -= nap
		if err := Sleep(ctx, nap); err != nil {
			return false, err
		}
		if err := v.read(ctx); err != nil {
			return false, err
		}
		if *patience <= 0 || !policy.Settled(v.snap, v.state, v.GitHub.Now()) {
			return true, nil
		}
	}
}

// waitOut reports whether a fault may be over, after waiting as told if that does not take long.
func (v *visit) waitOut(ctx context.Context, err error, patience *time.Duration) bool {
	fault, ok := errors.AsType[*github.Error](err)
	if !ok || ctx.Err() != nil {
		return false
	}
	switch fault.Kind {
	case github.Transient, github.NotFound:
		return Sleep(ctx, min(FaultPause, v.Wait)) == nil
	case github.RateLimited:
		wait := fault.RetryAt.Sub(v.GitHub.Now())
		*patience -= wait
		return *patience >= 0 && Sleep(ctx, wait) == nil
	default:
		return false
	}
}

// Sleep ends early, with the cause, when the context does.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
