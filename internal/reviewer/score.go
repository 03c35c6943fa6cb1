package reviewer

import (
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

const fullMarks = 5

// scored reads prose that ends in a score. Short of the mark, the prose is the finding.
func scored(m markup, score *int, mark int) Reading {
	switch {
	case score == nil:
		return Reading{}
	case *score >= mark:
		return Reading{State: Clean, Score: score}
	default:
		return Reading{State: Findings, Score: score, Findings: orWhole(nil, m)}
	}
}

// promptedScore matches `Label: N/5` where a bot was told to write it: at the
// start or the end of a line, and not in a quote of the request.
func promptedScore(label string) lazy.Regexp {
	score := label + `[*_]*:[*_ ]*([0-5]) ?/ ?5\b`
	return lazy.Compile(`(?im)^[^\w>\n]*(?:\w+ )?` + score + `|^[^>\n].*[.!] [*_]*` + score + `[*_. ]*$`)
}

// lowestScore goes by the worst, in a message that gives several.
func lowestScore(m markup, p lazy.Regexp) *int {
	var lowest *int
	for _, match := range m.items(p) {
		if score, err := strconv.Atoi(strings.Join(match.groups, "")); err == nil && (lowest == nil || score < *lowest) {
			lowest = &score
		}
	}
	return lowest
}
