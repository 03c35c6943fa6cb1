package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// Patch is a change to the baseline, frozen: nothing that happens in the work tree alters it.
type Patch struct {
	// Diff is for git apply. It is empty if nothing changed.
	Diff string
	// Tree is what to commit: the head, or the merge, with Diff and without what setup did.
	Tree Tree
	// Refused are changes that cannot be committed. With any, Tree must not be.
	Refused []Refusal

	files Tree // the baseline with Diff
	edits []edit
}

// edit is a file with new content. Its two paths differ after a rename.
type edit struct{ oldPath, path string }

// Unchanged is the patch that changes nothing.
func (w *Workspace) Unchanged() Patch {
	return Patch{Tree: w.start, files: w.baseline}
}

// Freeze takes everything that differs from the baseline.
func (w *Workspace) Freeze(ctx context.Context) (Patch, error) {
	modified, untracked, err := w.scan(ctx)
	if err != nil {
		return Patch{}, err
	}
	return w.FreezeOnly(ctx, slices.Concat(modified, untracked))
}

// FreezeOnly adds the present state of some paths to what was last frozen or restored.
func (w *Workspace) FreezeOnly(ctx context.Context, paths []string) (Patch, error) {
	p, err := w.freeze(ctx, paths)
	if err != nil {
		return Patch{}, err
	}
	mended, err := w.mendEndings(ctx, p)
	if err != nil || len(mended) == 0 {
		return p, err
	}
	return w.freeze(ctx, slices.Concat(paths, mended))
}

func (w *Workspace) freeze(ctx context.Context, paths []string) (Patch, error) {
	refused, err := w.stage(ctx, paths)
	if err != nil {
		return Patch{}, err
	}
	p := Patch{Tree: w.start, Refused: refused}
	if p.files, err = w.writeTree(ctx); err != nil || p.files == w.baseline {
		return p, err
	}
	output, err := w.git(ctx, "diff-tree", "-r", "-z", "--raw", "--patch", "--binary", "--find-renames", string(w.baseline), string(p.files))
	if err != nil {
		return Patch{}, err
	}
	listing, diff, _ := strings.Cut(output, "\x00\x00")
	p.Diff, p.Tree, p.edits = diff, p.files, written(records(listing))

	large, err := w.refuseLFS(ctx, p.edits)
	if err != nil {
		return Patch{}, err
	}
	p.Refused = append(p.Refused, large...)
	if w.baseline != w.start {
		err = w.subtractSetup(ctx, &p)
	}
	return p, err
}

// FromHead is the diff that makes a patch's tree out of the head's.
func (w *Workspace) FromHead(ctx context.Context, p Patch) (string, error) {
	return w.git(ctx, "diff-tree", "-r", "--patch", "--binary", string(w.HeadTree), string(p.Tree))
}

// written lists the files of a raw diff that have new content.
func written(raw []string) []edit {
	var edits []edit
	for len(raw) >= 2 {
		status, oldPath := raw[0][strings.LastIndexByte(raw[0], ' ')+1:], raw[1]
		if strings.HasPrefix(status, "R") {
			raw = raw[1:] // the old name comes first
		}
		if status != "D" && status != "R100" {
			edits = append(edits, edit{oldPath, raw[1]})
		}
		raw = raw[2:]
	}
	return edits
}

// refuseLFS finds paths whose content belongs in Git LFS, where we cannot put it.
func (w *Workspace) refuseLFS(ctx context.Context, edits []edit) ([]Refusal, error) {
	if len(edits) == 0 {
		return nil, nil
	}
	var paths []string
	for _, e := range edits {
		paths = append(paths, e.path)
	}
	output, err := w.run(ctx, invocation{args: []string{"check-attr", "-z", "--cached", "--stdin", "filter"}, stdin: terminated(paths)})
	var refused []Refusal
	for answer := range slices.Chunk(records(output), 3) { // path, attribute, value
		if answer[len(answer)-1] == "lfs" {
			refused = append(refused, Refusal{answer[0], "it is stored in Git LFS"})
		}
	}
	return refused, err
}

// subtractSetup moves a patch from the baseline to the start, when setup changed tracked files.
func (w *Workspace) subtractSetup(ctx context.Context, p *Patch) error {
	index := w.scratchIndex()
	if _, err := w.run(ctx, invocation{args: []string{"read-tree", string(w.start)}, env: index}); err != nil {
		return err
	}
	_, err := w.run(ctx, invocation{args: []string{"apply", "--cached", "--whitespace=nowarn"}, stdin: p.Diff, env: index})
	if failure, ok := errors.AsType[*gitError](err); ok {
		line := strings.TrimSpace(failure.stderr)
		line = strings.TrimPrefix(line[strings.LastIndexByte(line, '\n')+1:], "error: ")
		path, _, _ := strings.Cut(line, ": ")
		p.Refused = append(p.Refused, Refusal{path, "setup rewrites the same lines, so the edit cannot be told from setup's"})
		return nil
	}
	if err != nil {
		return err
	}
	id, err := w.run(ctx, invocation{args: []string{"write-tree"}, env: index})
	p.Tree = Tree(strings.TrimSpace(id))
	return err
}

// scratchIndex is the environment for building a tree without disturbing the work tree's index.
func (w *Workspace) scratchIndex() []string {
	return []string{"GIT_INDEX_FILE=" + filepath.Join(w.GitDir, "scratch-index")}
}

// Apply makes the change that an earlier Patch holds, and reports whether it still fits.
func (w *Workspace) Apply(ctx context.Context, diff string) (bool, error) {
	if diff == "" {
		return true, nil
	}
	_, err := w.run(ctx, invocation{args: []string{"apply", "--whitespace=nowarn"}, stdin: diff})
	if _, misfit := errors.AsType[*gitError](err); misfit {
		return false, nil
	}
	return err == nil, err
}

// Remove deletes files from the work tree.
func (w *Workspace) Remove(paths []string) error {
	var err error
	for _, path := range paths {
		err = errors.Join(err, w.root.RemoveAll(path))
	}
	return err
}
