package prompt

import (
	"fmt"
	"slices"
	"strings"
)

const longestLine = 200

// linesNear numbers the lines around one. There are none if the code has no such line to show.
func linesNear(code string, line int) []string {
	lines := slices.Collect(strings.Lines(code))
	if line < 1 || line > len(lines) || strings.Contains(code, "\x00") {
		return nil
	}
	var numbered []string
	for n := max(1, line-linesAround); n <= min(len(lines), line+linesAround); n++ {
		text := strings.TrimRight(lines[n-1], "\r\n")
		if len(text) > longestLine {
			text = strings.ToValidUTF8(text[:longestLine], "") + " [cut]"
		}
		numbered = append(numbered, fmt.Sprintf("%d %s", n, text))
	}
	return numbered
}

// code shows a file's numbered lines, unless earlier items have shown them all: findings come in clusters.
func (p *page) code(path string, lines []string, limit int) {
	if len(lines) == 0 {
		return
	}
	if !slices.ContainsFunc(lines, func(line string) bool { return !slices.Contains(p.shown[path], line) }) {
		p.line("Its code is shown above.")
		return
	}
	text := strings.Join(lines, "\n")
	p.data("the code now", text, limit)
	if len(text) <= limit {
		if p.shown == nil {
			p.shown = map[string][]string{}
		}
		p.shown[path] = append(p.shown[path], lines...)
	}
}
