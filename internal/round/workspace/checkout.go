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

// noteIgnored keeps ignored files out of a patch even if the agent goes on to edit .gitignore.
func (w *Workspace) noteIgnored(ctx context.Context) error {
	paths, err := w.ignored(ctx)
	for _, path := range paths {
		w.leftovers[path] = true
	}
	return err
}

// DropIgnored removes the ignored files that the agent made, so that no test passes by what will not be committed.
// A directory that is tagged as a cache stays, as Cargo's is.
func (w *Workspace) DropIgnored(ctx context.Context) (dropped []string, err error) {
	paths, err := w.ignored(ctx)
	for _, path := range paths {
		if _, isCache := w.lstat(path + "CACHEDIR.TAG"); !isCache && !w.isLeftover(path) {
			dropped = append(dropped, strings.TrimSuffix(path, "/"))
		}
	}
	return dropped, errors.Join(err, w.Remove(dropped))
}

func (w *Workspace) ignored(ctx context.Context) ([]string, error) {
	listing, err := w.git(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	var paths []string
	for _, path := range records(listing) {
		// Git lists a directory along with its files when it is only they that are ignored.
		if n := len(paths); n > 0 && strings.HasSuffix(paths[n-1], "/") && strings.HasPrefix(path, paths[n-1]) {
			paths = paths[:n-1]
		}
		paths = append(paths, path)
	}
	return paths, err
}
