package gitrepo

import (
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Diff returns the unified diff between two commits.
func (r *Repo) Diff(from, to string) string { return r.ask("diff", from, to) }

// Files returns the parsed diff between two commits.
func (r *Repo) Files(from, to string) []*gitdiff.File { return r.parse(r.Diff(from, to)) }

func (r *Repo) parse(diff string) []*gitdiff.File {
	files, _, err := gitdiff.Parse(strings.NewReader(diff))
	if err != nil {
		r.broken(fmt.Errorf("parse git's diff: %w", err))
	}
	return files
}

func (r *Repo) fragments(from, to, path string, context int) []*gitdiff.TextFragment {
	if from == to {
		return nil
	}
	files := r.parse(r.ask("diff", fmt.Sprintf("--unified=%d", context), from, to, "--", path))
	if len(files) == 0 {
		return nil
	}
	return files[0].TextFragments
}

// Follow returns where a line of a file in one commit stands in another, or 0 if it was changed or removed.
func (r *Repo) Follow(from, to, path string, line int) int {
	moved := line
	for _, f := range r.fragments(from, to, path, 0) {
		// A hunk that only adds lines names the line before them.
		start, count := int(f.OldPosition), int(f.OldLines)
		switch {
		case line >= start && line < start+count:
			return 0
		case line > start:
			moved += int(f.NewLines) - count
		}
	}
	return moved
}

// Hunk returns the hunk of a file's diff that holds a line of the new side, cut off after that line. A line outside
// every hunk gets the lines before it as context. It returns false if the file has no such line.
func (r *Repo) Hunk(from, to, path string, line int) (string, bool) {
	for _, f := range r.fragments(from, to, path, 3) {
		hunk, at := strings.TrimSpace(f.Header())+"\n", int(f.NewPosition)-1
		for _, l := range f.Lines {
			hunk += l.String()
			if l.New() {
				if at++; at == line {
					return strings.TrimSuffix(hunk, "\n"), true
				}
			}
		}
	}
	text, ok := r.File(to, path)
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	if !ok || line < 1 || line > len(lines) {
		return "", false
	}
	first := max(1, line-3)
	header := fmt.Sprintf("@@ -%d,%d +%[1]d,%[2]d @@", first, line-first+1)
	return header + "\n " + strings.Join(lines[first-1:line], "\n "), true
}
