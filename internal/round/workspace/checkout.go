package workspace

import (
	"context"
	"errors"
	"strings"
)

// Checkout fills the work tree with the head.
func (w *Workspace) Checkout(ctx context.Context) error {
	w.start, w.baseline = w.HeadTree, w.HeadTree
	if _, err := w.git(ctx, "read-tree", "--reset", "-u", string(w.HeadTree)); err != nil {
		return err
	}
	return w.publish()
}

// Settle takes the work tree as setup left it for the baseline: none of that is the agent's change.
func (w *Workspace) Settle(ctx context.Context) error {
	modified, untracked, err := w.scan(ctx)
	if err != nil {
		return err
	}
	for _, path := range untracked {
		w.leftovers[path] = true
	}
	if len(modified) > 0 {
		if _, err := w.stage(ctx, modified); err != nil {
			return err
		}
		if w.baseline, err = w.writeTree(ctx); err != nil {
			return err
		}
	}
	return errors.Join(w.noteIgnored(ctx), w.publish())
}

// Restore makes the work tree hold a patch again, and nothing that commands have written since.
// Ignored files stay, as build caches should.
func (w *Workspace) Restore(ctx context.Context, p Patch) error {
	return w.restore(ctx, p.files)
}

// Revert makes some files what the index holds, whatever setup did to them: those that git does not know are removed.
func (w *Workspace) Revert(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	tracked, err := w.git(ctx, append([]string{"ls-files", "-z", "--"}, paths...)...)
	if err := errors.Join(err, w.Remove(paths)); err != nil {
		return err
	}
	_, err = w.run(ctx, invocation{args: []string{"checkout-index", "--index", "-z", "--stdin"}, stdin: tracked})
	return err
}

// RestoreHead makes the work tree hold what the pull request has without us.
func (w *Workspace) RestoreHead(ctx context.Context) error {
	if w.merging {
		return w.restore(ctx, w.HeadTree)
	}
	return w.restore(ctx, w.baseline)
}

// RestoreWithout makes the work tree hold a patch, less its changes to some paths.
func (w *Workspace) RestoreWithout(ctx context.Context, p Patch, paths []string) error {
	if err := w.Restore(ctx, p); err != nil || len(paths) == 0 {
		return err
	}
	_, err := w.run(ctx, invocation{
		args:  []string{"restore", "--source", string(w.baseline), "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"},
		stdin: terminated(paths),
	})
	return err
}

func (w *Workspace) restore(ctx context.Context, tree Tree) error {
	if _, err := w.git(ctx, "read-tree", "--reset", "-u", string(tree)); err != nil {
		return err
	}
	_, untracked, err := w.scan(ctx)
	for _, path := range untracked {
		err = errors.Join(err, w.root.RemoveAll(strings.TrimSuffix(path, "/")))
	}
	return errors.Join(err, w.noteIgnored(ctx))
}
