package workspace

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// Omitted keeps those of the paths that are files in the work tree, and that a patch would not commit.
func (w *Workspace) Omitted(ctx context.Context, p Patch, paths []string) ([]string, error) {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool {
		info, exists := w.lstat(path)
		return !exists || !info.Mode().IsRegular() || !isPlain(path)
	})
	committed, err := w.Read(ctx, string(p.files), paths)
	return slices.DeleteFunc(paths, func(path string) bool {
		_, ok := committed[path]
		return ok
	}), err
}

// MovedOut lists the ignored files that git would take for the new names of files that a patch deletes.
func (w *Workspace) MovedOut(ctx context.Context, p Patch) ([]string, error) {
	made, err := w.newlyIgnored(ctx)
	files := w.filesUnder(made)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	var names string
	for _, step := range []invocation{
		{args: []string{"read-tree", string(p.files)}},
		{args: []string{"update-index", "--add", "--replace", "-z", "--stdin"}, stdin: terminated(files)},
		{args: []string{"diff-index", "--cached", "-z", "--name-only", "--find-renames", "--diff-filter=R", string(w.baseline)}},
	} {
		step.env = w.scratchIndex()
		if names, err = w.run(ctx, step); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(records(names), func(path string) bool { return !slices.Contains(files, path) }), nil
}

// filesUnder lists the agent's files at or below some paths. It passes over empty ones, which are all alike, and what it cannot read.
func (w *Workspace) filesUnder(paths []string) (files []string) {
	for _, top := range paths {
		_ = fs.WalkDir(w.Files(), top, func(path string, _ fs.DirEntry, _ error) error {
			info, exists := w.lstat(path)
			if exists && info.Mode().IsRegular() && info.Mode()&0o400 != 0 && info.Size() > 0 && info.Size() <= maxFileSize && !w.isLeftover(path) {
				files = append(files, path)
			}
			return nil
		})
	}
	return files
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
func (w *Workspace) DropIgnored(ctx context.Context) ([]string, error) {
	made, err := w.newlyIgnored(ctx)
	return made, errors.Join(err, w.Remove(made))
}

// newlyIgnored lists the ignored files and directories that the agent made, but for a directory that is tagged as a cache, as Cargo's is.
func (w *Workspace) newlyIgnored(ctx context.Context) (made []string, err error) {
	paths, err := w.ignored(ctx)
	for _, path := range paths {
		if _, isCache := w.lstat(path + "CACHEDIR.TAG"); !isCache && !w.isLeftover(path) {
			made = append(made, strings.TrimSuffix(path, "/"))
		}
	}
	return made, err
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
