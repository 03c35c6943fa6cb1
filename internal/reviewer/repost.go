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

// Same reports whether one finding's text is a repost of the other's. It errs
// towards no, since a repost gets the earlier answer and no fresh look.
func Same(a, b string) bool {
	wordsA, keyA := vocabulary(a)
	wordsB, keyB := vocabulary(b)
	if len(wordsA) == 0 || !maps.Equal(keyA, keyB) {
		return false
	}
	// Below this length, one word is the whole difference between two findings.
	const longEnough = 20
	if min(len(wordsA), len(wordsB)) < longEnough {
		return slices.Equal(wordsA, wordsB)
	}
	return overlap(wordsA, wordsB) >= 0.85
}

func vocabulary(text string) (words []string, decisives map[string]bool) {
	decisives = map[string]bool{}
	for _, w := range word().FindAllString(lineNumbers().ReplaceAllString(tidy(parse(text)), ""), -1) {
		if decisive.In(w) {
			decisives[w] = true
		}
		words = append(words, strings.ToLower(w))
	}
	return words, decisives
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
