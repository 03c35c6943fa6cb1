package picture

import (
	"html"
	"regexp"
	"strings"
	"unicode/utf8"
)

// columns is how many characters fit in a card. SVG wraps nothing by itself.
const columns = 60

var (
	heading   = regexp.MustCompile(`(?m)^#+ (.*)`)
	tableHead = regexp.MustCompile(`(?m)^\| (\w+) .*\n\|[-:|]+\n\| `)
	tableRow  = regexp.MustCompile(`(?m)^\| (.*) \|$`)
	// A piece is a run in bold, code or italics, or a word.
	piece = regexp.MustCompile("\\*\\*(.+?)\\*\\* ?|`(.+?)` ?|_(.+?)_ ?|\\S+ ?")
)

// prose sets the little Markdown that a story's comments use.
func prose(body string) []string {
	body = heading.ReplaceAllString(body, "**$1**")
	// A table becomes a line for each row, and its first heading leads in.
	body = tableHead.ReplaceAllString(body, "| $1 ")
	body = strings.ReplaceAll(tableRow.ReplaceAllString(body, "$1"), " | ", " · ")
	var lines []string
	for paragraph := range strings.Lines(body) {
		room := 0
		for _, match := range piece.FindAllStringSubmatch(paragraph, -1) {
			length := utf8.RuneCountInString(match[0])
			if length > room {
				lines, room = append(lines, ""), columns
			}
			lines[len(lines)-1] += styled(match)
			room -= length
		}
	}
	return lines
}

func styled(match []string) string {
	space := match[0][len(strings.TrimSuffix(match[0], " ")):]
	for i, class := range []string{"bold", "code", "quiet"} {
		if inner := match[i+1]; inner != "" {
			return span(class, inner) + space
		}
	}
	return html.EscapeString(match[0])
}

func diff(body string) []string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSpace(body), "\n") {
		switch {
		case strings.HasPrefix(line, "+++"), strings.HasPrefix(line, "@@"):
		case strings.HasPrefix(line, "+"):
			lines = append(lines, span("code added", line))
		case strings.HasPrefix(line, "-"):
			lines = append(lines, span("code removed", line))
		default:
			lines = append(lines, span("code", line))
		}
	}
	return lines
}
