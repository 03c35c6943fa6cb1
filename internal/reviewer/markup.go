package reviewer

import (
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// markup is a message's text. Patterns are matched against masked, a copy of
// the same length with the code blanked out, so that a marker quoted in code
// is never taken for the bot's own. What they capture comes from raw.
//
// Bots nest fences in HTML and in quotes in ways that a Markdown parser does
// not see through, hence the scan by lines.
type markup struct{ raw, masked string }

const blank = "\x00"

func parse(s string) markup {
	// Copilot puts a zero-width space after each slash of a path.
	s = strings.NewReplacer("\r\n", "\n", blank, "", "\u200b", "", "\ufeff", "").Replace(strings.ToValidUTF8(s, "\ufffd"))
	var masked strings.Builder
	fence, contextAt := "", -1
	for line := range strings.Lines(s) {
		content := strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		switch opener := fenceOf(content); {
		case fence == "" && opener == "":
			masked.WriteString(maskSpans(line))
			continue
		case fence == "":
			fence, contextAt = opener, -1
			if content == opener+"diff" { // in a diff of Markdown, a fence one column in is a line of context
				contextAt = strings.Index(line, opener) + 1
			}
		case opener == content && strings.HasPrefix(opener, fence) && strings.Index(line, opener) != contextAt:
			fence = ""
		}
		text := strings.TrimSuffix(line, "\n")
		masked.WriteString(strings.Repeat(blank, len(text)) + line[len(text):])
	}
	return markup{s, masked.String()}
}

func fenceOf(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

var codeSpan = lazy.Compile("```.+?```|``.+?``|`[^`]+`")

// maskSpans keeps a backtick at each end, so that a pattern can still ask for a span.
func maskSpans(line string) string {
	if !strings.Contains(line, "`") {
		return line
	}
	return codeSpan().ReplaceAllStringFunc(line, func(span string) string {
		return "`" + strings.Repeat(blank, len(span)-2) + "`"
	})
}

func (m markup) slice(start, end int) markup { return markup{m.raw[start:end], m.masked[start:end]} }

func (m markup) from(start int) markup { return m.slice(start, len(m.raw)) }

func (m markup) isEmpty() bool { return strings.TrimSpace(m.raw) == "" }

func (m markup) contains(s string) bool { return strings.Contains(m.masked, s) }

func (m markup) has(p lazy.Regexp) bool { return p.In(m.masked) }

// capture returns the first group that took part in the first match.
func (m markup) capture(p lazy.Regexp) string {
	for _, group := range m.groups(p().FindStringSubmatchIndex(m.masked)) {
		if group != "" {
			return group
		}
	}
	return ""
}

func (m markup) groups(match []int) []string {
	var groups []string
	for i := 2; i < len(match); i += 2 {
		groups = append(groups, m.raw[max(match[i], 0):max(match[i+1], 0)])
	}
	return groups
}

// count reads a captured number, which a bot may spell "no" or "None".
func (m markup) count(p lazy.Regexp) (n int, found bool) {
	word := m.capture(p)
	if strings.HasPrefix(strings.ToLower(word), "no") {
		return 0, true
	}
	n, err := strconv.Atoi(word)
	return n, err == nil
}

// before returns what precedes the first match, or all of m.
func (m markup) before(p lazy.Regexp) markup {
	if match := p().FindStringIndex(m.masked); match != nil {
		return m.slice(0, match[0])
	}
	return m
}

// after returns what follows the first match, or nothing.
func (m markup) after(p lazy.Regexp) markup {
	if match := p().FindStringIndex(m.masked); match != nil {
		return m.from(match[1])
	}
	return markup{}
}

// item is what lies between one match of a pattern and the next.
type item struct {
	groups []string
	body   markup
}

func (m markup) items(opening lazy.Regexp) []item {
	matches := opening().FindAllStringSubmatchIndex(m.masked, -1)
	items := make([]item, len(matches))
	for i, match := range matches {
		end := len(m.raw)
		if i+1 < len(matches) {
			end = matches[i+1][0]
		}
		items[i] = item{m.groups(match), m.slice(match[1], end)}
	}
	return items
}

func (m markup) without(p lazy.Regexp) markup { return m.cut(p().FindAllStringIndex(m.masked, -1)) }

// cut removes ranges that are in order and do not overlap.
func (m markup) cut(ranges [][]int) markup {
	var raw, masked strings.Builder
	done := 0
	for _, r := range ranges {
		raw.WriteString(m.raw[done:r[0]])
		masked.WriteString(m.masked[done:r[0]])
		done = r[1]
	}
	return markup{raw.String() + m.raw[done:], masked.String() + m.masked[done:]}
}
