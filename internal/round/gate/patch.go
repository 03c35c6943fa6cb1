package gate

import (
	"io/fs"
	"strings"
)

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

	passages []passage
	// whole is set if there is one passage, and it is all of the file.
	whole bool
	// parents are the versions that a conflicted file was made from.
	parents []string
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

// passage is a part of a file as it was, and as it is with the patch.
type passage struct {
	heading       string // the line above that git takes for the enclosing declaration
	before, after []row
}

// row is a line on one side of a passage.
type row struct {
	Line
	changed bool // the other side does not have it
}

func (r row) indent() int { return len(r.Text) - len(strings.TrimLeft(r.Text, " \t")) }

func joinRows(rows []row) string {
	var b strings.Builder
	for _, r := range rows {
		b.WriteString(r.Text + "\n")
	}
	return b.String()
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
