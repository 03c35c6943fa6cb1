package reviewer

import (
	"maps"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	lineNumbers = lazy.Compile(`(?i)\b(?:lines? |L)\d+(?: ?[-–] ?L?\d+)?`)
	word        = lazy.Compile("`[^`\n]+`|[\\pL\\pN]+(?:['_./][\\pL\\pN]+)*|[<>=!+&|]+")
	// Two findings that differ in a name, a number or a negation are not the same, however alike.
	decisive = lazy.Compile(`^(?:no|not|never|without|before|after)$|n't$|[^\pL']|\p{Ll}\p{Lu}`)
)

// Wording is a finding's text, taken apart for comparing.
type Wording struct {
	words     []string
	decisives map[string]bool
}

// WordingOf is costly, so keep its result for each text that is compared more than once.
func WordingOf(text string) Wording {
	w := Wording{decisives: map[string]bool{}}
	for _, found := range word().FindAllString(lineNumbers().ReplaceAllString(tidy(parse(text)), ""), -1) {
		if decisive.In(found) {
			w.decisives[found] = true
		}
		w.words = append(w.words, strings.ToLower(found))
	}
	return w
}

// Same reports whether one finding is a repost of the other. It errs
// towards no, since a repost gets the earlier answer and no fresh look.
func (w Wording) Same(other Wording) bool {
	if len(w.words) == 0 || !maps.Equal(w.decisives, other.decisives) {
		return false
	}
	// Below this length, one word is the whole difference between two findings.
	const longEnough = 20
	if min(len(w.words), len(other.words)) < longEnough {
		return slices.Equal(w.words, other.words)
	}
	return overlap(w.words, other.words) >= 0.85
}

// overlap is the share of neighbouring pairs of words that the two have in common.
func overlap(a, b []string) float64 {
	pairs := map[[2]string]int{}
	for i := 1; i < len(a); i++ {
		pairs[[2]string{a[i-1], a[i]}]++
	}
	shared := 0
	for i := 1; i < len(b); i++ {
		if pair := [2]string{b[i-1], b[i]}; pairs[pair] > 0 {
			pairs[pair]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b)-2)
}
