package gate

import (
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// entry is a line of a JSON, YAML, TOML, INI or XML file, or of a build script, with its place.
type entry struct {
	row
	// under names the section and the keys that enclose the line, as far as they are
	// in sight, each with a slash after it: "tool.ruff/ignore/".
	under string
}

// full is the line after its place, which is what patterns for settings match.
func (e entry) full() string { return e.under + strings.TrimSpace(e.Text) }

var (
	section = lazy.Compile(`^\[+([^\]\[]+)\]+\s*(?:#.*)?$`)
	key     = lazy.Compile(`^\s*(?:- )?<?["']?([\w@./:-]*\w)`)
	remark  = lazy.Compile(`^\s*(?:#|//|;|<!--|$)`)
)

// maxPlace bounds the length of a place, which each line below it repeats.
const maxPlace = 256

// outline places rows by their indentation, which serves for all those formats and needs no whole file.
func outline(heading string, rows []row) []entry {
	type parent struct {
		indent int
		under  string
	}
	var entries []entry
	parents := []parent{{indent: -1}}
	if name := key.Capture(heading); name != "" && len(name) < maxPlace && strings.ContainsAny(heading[len(heading)-1:], "[({=:") {
		parents = append(parents, parent{0, name + "/"})
	}
	for _, r := range rows {
		if remark.In(r.Text) {
			continue
		}
		if name := section.Capture(r.Text); name != "" {
			parents = []parent{{-1, name[:min(len(name), maxPlace)] + "/"}}
			entries = append(entries, entry{row: r})
			continue
		}
		// YAML lets a list stand level with its key.
		indent := 2 * r.indent()
		if strings.HasPrefix(r.Text[r.indent():], "- ") {
			indent++
		}
		for parents[len(parents)-1].indent >= indent {
			parents = parents[:len(parents)-1]
		}
		under := parents[len(parents)-1].under
		entries = append(entries, entry{r, under})
		if name := key.Capture(r.Text); name != "" && len(under)+len(name) < maxPlace {
			parents = append(parents, parent{indent, under + name + "/"})
		}
	}
	return entries
}

// outlines returns a file's entries without and with the patch.
func (f File) outlines() (before, after []entry) {
	for i, rows := range f.earlier() {
		heading := ""
		if i < len(f.passages) {
			heading = f.passages[i].heading
			after = append(after, outline(heading, f.passages[i].after)...)
		}
		before = append(before, outline(heading, rows)...)
	}
	return before, after
}
