package round

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/sandbox"
)

// prepare does all that comes before the agent, so that whatever fails here costs nothing.
func (j *job) prepare(ctx context.Context) error {
	both, either := errgroup.WithContext(ctx)
	both.Go(func() error { return j.openBox(ctx) })
	both.Go(func() error { return j.checkOut(either) })
	if err := both.Wait(); err != nil {
		return err
	}
	if j.kind.ReadOnly() {
		return j.listItems(ctx)
	}
	j.chooseScripts()
	for _, step := range []func(context.Context) error{j.readTemplate, j.runSetup, j.mergeBase, j.settle, j.checkQACanStart, j.listItems} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) checkOut(ctx context.Context) error {
	head := j.task.Head
	if j.task.Issue != nil {
		head = j.task.Base // its own branch is yet to be made
	}
	if err := j.work.Fetch(ctx, j.FetchToken, head, j.task.Base, j.task.Trusted); err != nil {
		return err
	}
	var both errgroup.Group
	both.Go(func() error { return j.work.Checkout(ctx) })
	both.Go(func() (err error) {
		j.changed, err = j.work.ChangedFiles(ctx)
		return err
	})
	return both.Wait()
}

func (j *job) openBox(ctx context.Context) (err error) {
	options := sandbox.Options{Dir: j.dir, Environ: j.Environ, Env: j.Config.Sandbox.Env}
	if j.Config.Sandbox.Mode == config.SandboxOff {
		j.Log.Warn("The sandbox is off: the pull request's code and the agent can reach all that this job can")
	} else if options.Bubblewrap, err = sandbox.Ensure(ctx, j.Environ, j.Log); err != nil {
		return err
	}
	j.box, err = sandbox.New(options)
	return err
}
