package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// Merge is the base merged into the head, as far as git could take it.
type Merge struct {
	Conflicts []Conflict
	// Obstacle says why the merge cannot be finished by editing files, if it cannot.
	Obstacle string
	// Changed lists the paths that the merge changes on the head.
	Changed []string
}

// Conflict is a path that git could not merge.
type Conflict struct {
	Path  string
	Notes []string
	// Special is "binary file", "submodule" or "symbolic link" where the conflict is not about text.
	Special string
	// BothSides is false where one side deleted the file or never had it.
	BothSides bool

	related []string // other names that the file has had
	// Git's three stages. After a rename, they are not what the branches have at Path.
	ancestor, head, base stage
}

// stage is one version of a conflicted file. It is zero where there is none.
type stage struct{ mode, blob string }

// Merging reports whether a commit will have the base as its second parent.
func (w *Workspace) Merging() bool { return w.merging }

// Merge brings the base into the work tree, with markers where it conflicts. It does nothing if the head has it all.
func (w *Workspace) Merge(ctx context.Context) (Merge, error) {
	if !w.behind {
		return Merge{}, nil
	}
	if !w.related {
		return Merge{Obstacle: "the two branches have no history in common"}, nil
	}
	output, err := w.git(ctx, "merge-tree", "--write-tree", "-z", headBranch, baseBranch)
	if err != nil && output == "" {
		return Merge{}, fmt.Errorf("merge the base, which takes git 2.38 or later: %w", err)
	}
	tree, conflicts := parseMerge(records(output))
	m := Merge{Conflicts: conflicts}
	if err != nil && len(conflicts) == 0 {
		m.Obstacle = "git cannot tell where the files of a renamed directory belong"
	}
	if err := w.markBinaries(ctx, conflicts); err != nil {
		return Merge{}, err
	}
	changed, err := w.git(ctx, "diff-tree", "-r", "-z", "--name-only", string(w.HeadTree), string(tree))
	if err != nil {
		return Merge{}, err
	}
	m.Changed, w.merging = records(changed), true
	return m, w.moveStart(ctx, tree)
}

// moveStart rewrites only the files that differ, so setup's work on the others stays.
func (w *Workspace) moveStart(ctx context.Context, tree Tree) error {
	if _, err := w.git(ctx, "read-tree", "--reset", "-u", string(w.start), string(tree)); err != nil {
		return err
	}
	w.start, w.baseline = tree, tree
	return w.publish()
}

// parseMerge reads a tree, the conflicted stages, an empty record, and then messages.
func parseMerge(fields []string) (Tree, []Conflict) {
	tree, fields := Tree(fields[0]), fields[1:]
	var conflicts []Conflict
	for ; len(fields) > 0 && fields[0] != ""; fields = fields[1:] {
		entry, path, _ := strings.Cut(fields[0], "\t") // mode, blob and stage
		if len(conflicts) == 0 || conflicts[len(conflicts)-1].Path != path {
			conflicts = append(conflicts, Conflict{Path: path})
		}
		c := &conflicts[len(conflicts)-1]
		mode, rest, _ := strings.Cut(entry, " ")
		switch blob, number, _ := strings.Cut(rest, " "); number {
		case "1":
			c.ancestor = stage{mode, blob}
		case "2":
			c.head = stage{mode, blob}
		case "3":
			c.base = stage{mode, blob}
		}
		c.BothSides = c.head.blob != "" && c.base.blob != ""
		switch mode {
		case submoduleMode:
			c.Special = "submodule"
		case linkMode:
			c.Special = "symbolic link"
		}
	}
	if len(fields) > 0 {
		attachNotes(conflicts, fields[1:])
	}
	return tree, conflicts
}

// attachNotes reads messages, each of which is a count, that many paths, a kind and a sentence.
func attachNotes(conflicts []Conflict, fields []string) {
	for len(fields) > 0 {
		count, err := strconv.Atoi(fields[0])
		if err != nil || len(fields) < count+3 {
			return
		}
		paths, kind, sentence := fields[1:count+1], fields[count+1], fields[count+2]
		for i := range conflicts {
			if c := &conflicts[i]; strings.HasPrefix(kind, "CONFLICT") && slices.Contains(paths, c.Path) {
				c.Notes, c.related = append(c.Notes, strings.TrimSpace(sentence)), append(c.related, paths...)
			}
		}
		fields = fields[count+3:]
	}
}

func (w *Workspace) markBinaries(ctx context.Context, conflicts []Conflict) error {
	var paths []string
	for _, c := range conflicts {
		paths = append(paths, c.Path)
	}
	for _, branch := range []string{headBranch, baseBranch} {
		files, err := w.Read(ctx, branch, paths)
		if err != nil {
			return err
		}
		for i, c := range conflicts {
			content := files[c.Path]
			if c.Special == "" && (strings.Contains(content, "\x00") || strings.HasPrefix(content, "version https://git-lfs")) {
				conflicts[i].Special = "binary file"
			}
		}
	}
	return nil
}

// PreferBase settles conflicts that have both sides by taking the base's.
func (w *Workspace) PreferBase(ctx context.Context, conflicts []Conflict) error {
	if len(conflicts) == 0 {
		return nil
	}
	var entries, paths []string
	for _, c := range conflicts {
		entries, paths = append(entries, c.base.mode+" "+c.base.blob+"\t"+c.Path), append(paths, c.Path)
	}
	_, err := w.run(ctx, invocation{args: []string{"update-index", "-z", "--index-info"}, stdin: terminated(entries)})
	if err := errors.Join(err, w.Revert(ctx, paths)); err != nil {
		return err
	}
	w.start, err = w.writeTree(ctx)
	w.baseline = w.start
	return errors.Join(err, w.publish())
}

// HeadSide reads a file that conflicts on both sides, before and after the pull request's change to it.
func (w *Workspace) HeadSide(ctx context.Context, c Conflict) (before, after string, err error) {
	if c.ancestor.blob != "" {
		if before, err = w.git(ctx, "cat-file", "blob", c.ancestor.blob); err != nil {
			return "", "", err
		}
	}
	after, err = w.git(ctx, "cat-file", "blob", c.head.blob)
	return before, after, err
}

// Explain tells what each side did to a conflicted file.
func (w *Workspace) Explain(ctx context.Context, c Conflict) (task.Conflict, error) {
	paths := append([]string{"--", c.Path}, c.related...)
	side := func(branch, other string) (task.Side, error) {
		log, logErr := w.git(ctx, slices.Concat([]string{"log", "-z", "-5", "--format=%h %s", other + ".." + branch}, paths)...)
		diff, diffErr := w.git(ctx, slices.Concat([]string{"diff", other + "..." + branch}, paths)...)
		return task.Side{Commits: records(log), Diff: diff}, errors.Join(logErr, diffErr)
	}
	head, headErr := side(headBranch, baseBranch)
	base, baseErr := side(baseBranch, headBranch)
	return task.Conflict{Path: c.Path, Notes: c.Notes, Head: head, Base: base}, errors.Join(headErr, baseErr)
}
