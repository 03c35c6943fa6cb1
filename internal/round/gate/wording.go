package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	word = lazy.Compile(`[\pL\pN]+`)
	// literal steps over escapes, or each escaped quote would be followed to the end of the line.
	literal = lazy.Compile(quoted, `\b(\d[\d.]*)\b`, `\\\W`)
	// boilerplate is what tests have in common, whatever they test.
	boilerplate = lazy.Compile(`^(?i:assert\w*|expect|should\w*|must|wont|refute|require|verify|to[A-Z]\w*|to|be|is|not|eq|equals?|isEqualTo|` +
		`t|self|this|it|test|def|end|do|func|function|fn|void|public|var|val|let|const|new|await|async|return|if|in|err|` +
		`true|false|nil|null|none|errorf?|fatalf?|fail|got|want)$`)
	// failureMessage is what Go's tests say when they fail, which is no part of what they check.
	failureMessage = lazy.Compile(`\.(?:Error|Fatal)f?\(.*`)
	output         = lazy.Compile(`\b(?:t\.Logf?|console\.\w+|print(?:ln|f)?!?|Print(?:ln|f)?|WriteLine|puts)\b`)
)

// wording is the set of words in some code. A test that is moved, renamed, put into a
// table or handed to a helper keeps its values and the names of what it calls.
type wording map[string]bool

func (w wording) add(code string) {
	if !output.In(code) || assertion.In(code) {
		for _, each := range word().FindAllString(code, -1) {
			w[each] = true
		}
	}
}

// has reports whether the substance of some code is there: most of its values or, if it has none, of its names.
func (w wording) has(code string) bool {
	code = failureMessage().ReplaceAllString(code, "")
	if values := word().FindAllString(strings.Join(literal.Captures(code), " "), -1); len(values) > 0 {
		return w.share(values) >= 0.75
	}
	return w.share(names(code)) > 0.5
}

// likeness is the share of some code's values and names that is there.
func (w wording) likeness(code string) float64 {
	return w.share(names(failureMessage().ReplaceAllString(code, "")))
}

func names(code string) []string {
	return slices.DeleteFunc(word().FindAllString(code, -1), boilerplate.In)
}

func (w wording) share(words []string) float64 {
	words = slices.Compact(slices.Sorted(slices.Values(words)))
	if len(words) == 0 {
		return min(1, float64(len(w)))
	}
	missing := slices.DeleteFunc(slices.Clone(words), func(each string) bool { return w[each] })
	return 1 - float64(len(missing))/float64(len(words))
}

// hasAll reports whether a line says nothing that is not there.
func (w wording) hasAll(line string) bool {
	return all(word().FindAllString(line, -1), func(each string) bool { return w[each] })
}
