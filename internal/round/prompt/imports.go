package prompt

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	fenceLine = lazy.Compile("^(?:[\\s>*+-]|\\d+[.)])*(```+|~~~+)([^`]*)$")
	// importOrCode matches code spans and comments too, so that nothing in them is taken for an import.
	importOrCode = lazy.Compile("``.+?``|`[^`\n]+`|(?s:<!--.*?-->)|\\B@((?:\\\\ |[^\\s`#])+)")
)

// Imports lists the files of the repository that a document pulls in with Claude Code's @path.
func (d Document) Imports() []string {
	var files []string
	for _, match := range importOrCode().FindAllStringSubmatch(unfenced(d.Text), -1) {
		name := strings.ReplaceAll(strings.TrimRight(match[1], ".,;:!?)*"), `\ `, " ")
		file := path.Join(path.Dir(d.Path), name)
		relative := name != "" && name[0] != '/' && name[0] != '~'
		if relative && fs.ValidPath(file) && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

// unfenced is Markdown less its fenced code blocks.
func unfenced(markdown string) string {
	var prose strings.Builder
	var open string
	for line := range strings.Lines(markdown) {
		switch fence := fenceLine().FindStringSubmatch(line); {
		case fence == nil && open == "":
			prose.WriteString(line)
		case open == "":
			open = fence[1]
		case fence != nil && strings.HasPrefix(fence[1], open) && strings.TrimSpace(fence[2]) == "":
			open = ""
		}
	}
	return prose.String()
}
