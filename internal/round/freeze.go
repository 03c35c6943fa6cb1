package round

import (
	"context"
	"time"

	"github.com/org/pr-autopilot/internal/round/workspace"
)

// salvageTimeout is how long a job that must end may take to save its patch.
const salvageTimeout = 30 * time.Second

// freeze makes the job's patch of all that has changed.
func (j *job) freeze(ctx context.Context) error { return j.keep(ctx, j.work.Freeze) }

// freezeOnly adds the present state of some paths to the job's patch.
func (j *job) freezeOnly(ctx context.Context, paths []string) error {
	return j.keep(ctx, func(ctx context.Context) (workspace.Patch, error) { return j.work.FreezeOnly(ctx, paths) })
}

// keep outlives a cancellation for a while, and a failure leaves the earlier patch: the work is paid for.
func (j *job) keep(ctx context.Context, take func(context.Context) (workspace.Patch, error)) error {
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(salvageTimeout, cancel) })()
	patch, err := take(lingering)
	if err != nil {
		return err
	}
	j.patch = patch
	return ctx.Err()
}

// salvage keeps unfinished work, which is still worth showing to a person, even if the run was cancelled.
func (j *job) salvage(ctx context.Context) {
	if j.kind.ReadOnly() {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), salvageTimeout)
	defer cancel()
	if patch, err := j.work.Freeze(ctx); err == nil {
		j.patch = patch
	}
}
