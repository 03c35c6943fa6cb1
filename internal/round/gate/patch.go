package gate

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const maxBinarySize = 100 << 20

// Patch is a parsed unified diff.
type Patch []File

// File is the change to one file.
type File struct {
	Path    string // its name afterwards, or the one that it had if it is deleted
	OldPath string // empty if it is new
	Deleted bool
	Mode    fs.FileMode // git's, where the diff sets one

	Added, Removed []Line
	Hunks          []Hunk
	Binary         []byte // what a binary patch writes

	// resolved is set for a conflicted file, whose Added are the lines that neither parent has.
	resolved bool
}

// Line is a line of a file, without its ending.
type Line struct {
	Number int
	Text   string
}

// Hunk is a range of lines in the changed file, context included.
type Hunk struct {
	First, Last int
	Changed     int // the first line that differs
}

// Parse reads a unified diff.
func Parse(diff string) (Patch, error) {
	files, _, err := gitdiff.Parse(strings.NewReader(diff))
	if err != nil {
		return nil, fmt.Errorf("read the patch: %w", err)
	}
	var patch Patch
	for _, parsed := range files {
		f := File{Path: parsed.NewName, OldPath: parsed.OldName, Deleted: parsed.IsDelete, Mode: parsed.NewMode}
		if f.Deleted {
			f.Path = f.OldPath
		} else if f.Mode == 0 {
			f.Mode = parsed.OldMode
		}
		if parsed.BinaryFragment != nil {
			if f.Binary, err = io.ReadAll(io.LimitReader(parsed.BinaryFragment.Data(), maxBinarySize)); err != nil {
				return nil, fmt.Errorf("read the patch to %s: %w", f.Path, err)
			}
		}
		for _, fragment := range parsed.TextFragments {
			f.addFragment(fragment)
		}
		patch = append(patch, f)
	}
	return patch, nil
}

func (f *File) addFragment(fragment *gitdiff.TextFragment) {
	before, after := int(fragment.OldPosition), int(fragment.NewPosition)
	last := after + max(0, int(fragment.NewLines)-1)
	f.Hunks = append(f.Hunks, Hunk{First: after, Last: last, Changed: min(last, after+int(fragment.LeadingContext))})
	for _, line := range fragment.Lines {
		switch text := strings.TrimRight(line.Line, "\r\n"); line.Op {
		case gitdiff.OpAdd:
			f.Added = append(f.Added, Line{after, text})
			after++
		case gitdiff.OpDelete:
			f.Removed = append(f.Removed, Line{before, text})
			before++
		case gitdiff.OpContext:
			before, after = before+1, after+1
		}
	}
}

// Resolved returns the patch with a conflicted file judged by what it now holds: only lines
// that are in none of its parents are the agent's, whether or not the diff shows them.
func (p Patch) Resolved(path, content string, parents ...string) Patch {
	p = slices.Clone(p)
	i := slices.IndexFunc(p, func(f File) bool { return f.Path == path })
	if i < 0 {
		i, p = len(p), append(p, File{Path: path, OldPath: path})
	}
	inherited := map[string]bool{}
	for _, parent := range parents {
		for _, line := range splitLines(parent) {
			inherited[line.Text] = true
		}
	}
	p[i].resolved, p[i].Removed = true, nil
	p[i].Added = slices.DeleteFunc(splitLines(content), func(line Line) bool { return inherited[line.Text] })
	return p
}

func splitLines(content string) []Line {
	var lines []Line
	for text := range strings.Lines(content) {
		lines = append(lines, Line{len(lines) + 1, strings.TrimRight(text, "\r\n")})
	}
	return lines
}

// Paths lists the names that a change touches: two for a rename.
func (f File) Paths() []string {
	if f.OldPath == "" || f.OldPath == f.Path {
		return []string{f.Path}
	}
	return []string{f.OldPath, f.Path}
}
