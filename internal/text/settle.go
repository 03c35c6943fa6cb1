package text

import (
	"strings"
)

// These turn the marks in a Safe into text, each by what has come to stand around it.

func settleLineEdges(s string) string {
	if !strings.Contains(s, lineEdge) {
		return s
	}
	var b strings.Builder
	for piece := range strings.SplitSeq(s, lineEdge) {
		if done := b.String(); done != "" && piece != "" && done[len(done)-1] != '\n' && piece[0] != '\n' {
			b.WriteByte('\n')
		}
		b.WriteString(piece)
	}
	return b.String()
}

func settlePipes(s string) string {
	if !strings.Contains(s, pipeInCell) {
		return s
	}
	var b strings.Builder
	for line := range strings.Lines(s) {
		pipe := "|"
		if strings.HasPrefix(strings.TrimLeft(line, " >"), "|") {
			pipe = `\|`
		}
		b.WriteString(strings.ReplaceAll(line, pipeInCell, pipe))
	}
	return b.String()
}

func settleJoiners(s string) string {
	if !strings.Contains(s, joinerInProse) {
		return s
	}
	var b strings.Builder
	done := 0
	for _, c := range findCode(s) {
		b.WriteString(s[done:c.start])
		b.WriteString(strings.ReplaceAll(s[c.start:c.end], joinerInProse, ""))
		done = c.end
	}
	return strings.ReplaceAll(b.String()+s[done:], joinerInProse, joiner)
}
