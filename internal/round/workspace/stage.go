package workspace

import (
	"context"
	"io/fs"
	"iter"
	"slices"
	"strings"
)

const (
	submoduleMode = "160000"
	linkMode      = "120000"
	maxFileSize   = 100 << 20 // GitHub takes nothing larger
)

// Refusal is a change that cannot be put into a commit.
type Refusal struct {
	Path, Reason string
}

// scan lists what differs from the index, ignored files and leftovers aside.
// It is not git status, which would run git inside a nested repository, under that one's config.
func (w *Workspace) scan(ctx context.Context) (modified, untracked []string, err error) {
	listing, err := w.git(ctx, "ls-files", "-z", "-t", "--stage", "--modified", "--others", "--exclude-standard")
	for _, record := range records(listing) {
		tag, entry, _ := strings.Cut(record, " ")
		switch {
		case tag == "?" && !w.isLeftover(entry):
			untracked = append(untracked, entry)
		case tag == "C" && !strings.HasPrefix(entry, submoduleMode):
			_, path, _ := strings.Cut(entry, "\t")
			modified = append(modified, path)
		}
	}
	return modified, untracked, err
}

func (w *Workspace) isLeftover(path string) bool {
	for dir := range parents(path) {
		if w.leftovers[dir+"/"] {
			return true
		}
	}
	return w.leftovers[path]
}

// parents yields the directories that lead to a path, outermost first.
func parents(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(path) {
			if path[i] == '/' && !yield(path[:i]) {
				return
			}
		}
	}
}

// stage makes the index agree with the work tree about some paths.
func (w *Workspace) stage(ctx context.Context, paths []string) (refused []Refusal, err error) {
	var present, gone []string
	for _, path := range paths {
		if dir, nested := strings.CutSuffix(path, "/"); nested {
			refused = append(refused, Refusal{dir, "it is a nested git repository"})
			continue
		}
		info, exists := w.lstat(path)
		switch {
		case !exists || info.IsDir():
			gone = append(gone, path)
		case info.Mode().Type()&^fs.ModeSymlink != 0:
			refused = append(refused, Refusal{path, "it is not a regular file"})
		case info.Size() > maxFileSize:
			refused = append(refused, Refusal{path, "it is larger than 100 MB"})
		default:
			present = append(present, path)
		}
	}
	if err := w.updateIndex(ctx, gone, "--force-remove"); err != nil {
		return nil, err
	}
	return refused, w.updateIndex(ctx, present, "--add", "--replace")
}

// lstat finds a path as git would, which is never through a link.
func (w *Workspace) lstat(path string) (fs.FileInfo, bool) {
	for dir := range parents(path) {
		if info, err := w.root.Lstat(dir); err != nil || !info.IsDir() {
			return nil, false
		}
	}
	info, err := w.root.Lstat(path)
	return info, err == nil
}

func (w *Workspace) updateIndex(ctx context.Context, paths []string, flags ...string) error {
	if len(paths) == 0 {
		return nil
	}
	_, err := w.run(ctx, invocation{
		args:  slices.Concat([]string{"update-index"}, flags, []string{"-z", "--stdin"}),
		stdin: terminated(paths),
	})
	return err
}

func (w *Workspace) writeTree(ctx context.Context) (Tree, error) {
	id, err := w.git(ctx, "write-tree")
	return Tree(strings.TrimSpace(id)), err
}
