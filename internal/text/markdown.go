package text

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// Markdown defuses other people's multi-line text for a comment.
func Markdown(s string) Safe {
	s = strings.TrimRight(strings.TrimLeft(clean(s), "\n"), " \t\n")
	s = closeFence(defuse(s, rawCommands, markup))
	// A fence is one only on a line of its own, whatever F puts around it.
	if isFence(s) {
		s = lineEdge + s
	}
	if isFence(s[strings.LastIndex(s, "\n")+1:]) {
		s += lineEdge
	}
	return Safe{s}
}

// Line is Markdown on one line. It is safe in a table row that starts with a pipe.
func Line(s string) Safe {
	s = defuse(oneLine(s), rawCommands, markup)
	if isFence(s) {
		s = joiner + s
	}
	return Safe{strings.ReplaceAll(s, "|", pipeInCell)}
}

// Code is a code span, on one line. Empty text gives no span.
func Code(s string) Safe {
	s = oneLine(s)
	if s == "" {
		return Safe{}
	}
	ticks := strings.Repeat("`", longestRun(s, '`')+1)
	if s[0] == '`' || s[len(s)-1] == '`' {
		s = " " + s + " "
	}
	return Safe{strings.ReplaceAll(defuse(ticks+s+ticks, rawCommands, markup), "|", pipeInCell)}
}

// Block is a fenced code block that its content cannot close.
func Block(lang literal, s string) Safe {
	s = defuse(strings.TrimRight(clean(s), "\n"), rawCommands, markup)
	// GitHub counts a fence's length only so far, so a longer run is broken up.
	const longest = 64
	s = strings.ReplaceAll(s, strings.Repeat("`", longest), strings.Repeat("`", longest)+joiner)
	fence := strings.Repeat("`", max(minFence, longestRun(s, '`')+1))
	return Safe{lineEdge + fence + string(lang) + "\n" + s + "\n" + fence + lineEdge}
}

var account = lazy.Compile(`^[A-Za-z0-9][\w-]{0,38}(?:/[A-Za-z0-9][\w.-]{0,99})?$`)

// Mention notifies a person or an org/team. Anything else, such as a bot's
// login, is only shown.
func Mention(login string) Safe {
	name := strings.TrimPrefix(login, "@")
	if !account.In(name) || clean(name) != name {
		return Line(login)
	}
	return Safe{"@" + name}
}

// Link points label at an http or https URL. With any other, it is the label alone.
func Link(label Safe, url string) Safe {
	if !strings.HasPrefix(url, "https://") && !strings.HasPrefix(url, "http://") {
		return label
	}
	var target strings.Builder
	for _, c := range []byte(clean(url)) {
		if isAlphanumeric(c) || strings.IndexByte("-._~:/?#&=+,%", c) >= 0 {
			target.WriteByte(c)
		} else {
			fmt.Fprintf(&target, "%%%02X", c)
		}
	}
	inner := label.marked
	if !bracketsAreInert(inner) {
		inner = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(inner)
	}
	return concat([]string{"[", inner, "](" + target.String() + ")"})
}

// bracketsAreInert reports whether a label can neither end its link nor hold another.
func bracketsAreInert(label string) bool {
	depth := 0
	for _, c := range label {
		switch c {
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth < 0 {
			return false
		}
	}
	return depth == 0 && !strings.Contains(label, "](") && !strings.Contains(label, `\[`)
}

func oneLine(s string) string {
	var parts []string
	for line := range strings.Lines(clean(s)) {
		if line = strings.TrimSpace(line); line != "" {
			parts = append(parts, line)
		}
	}
	return strings.Join(parts, " ")
}

const minFence = 3

func isFence(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// closeFence ends a fence that would swallow whatever is put after s.
func closeFence(s string) string {
	if !strings.Contains(s, "```") && !strings.Contains(s, "~~~") || !endsInFence(s) {
		return s
	}
	if closed := s + "\n" + strings.Repeat("`", max(minFence, longestRun(s, '`'))); !endsInFence(closed) {
		return closed
	}
	return s + "\n" + strings.Repeat("~", max(minFence, longestRun(s, '~')))
}

func longestRun(s string, c byte) int {
	longest, run := 0, 0
	for i := range len(s) {
		if run++; s[i] != c {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}
