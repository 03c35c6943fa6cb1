package cilog

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// reportLength is how many plain lines after a fault, or before a step's end, count as part of it.
const reportLength = 5

// incidental matches what differs between two runs of one failure. Other
// numbers count: they are the lines and the values of assertions.
var incidental = lazy.Compile(
	`(?:\b[A-Za-z]:|\B)(?:[/\\]+[\w.@+~-]+)+[/\\]+`, // an absolute path's folders
	`(?:[\w.@+~-]+[/\\]+)*(?:python|pypy|node|ruby|go|jdk)-?\d[\w.-]*[/\\]`,
	`\d{4}[-/]\d\d[-/]\d\dT?`, `\b\d\d?:\d\d:\d\d(?:[.,]\d+)?Z?`,
	`\b(?:\d+m ?)?\d+(?:\.\d+)? ?(?:[nµm]?s|secs?|seconds?|min|minutes?)\b`,
	`(?:\bv|\bgo|\b)\d+\.\d+\.\d+[\w.+-]*`, `(?i:python|pypy|py|node|ruby|php|jdk|java|net)[ -]?\d+(?:\.\d+)*`,
	`\b0x[0-9a-fA-F]{6,}`, `\+0x[0-9a-f]+`, `\b[0-9a-f]{12,}\b`, `\bgoroutine \d+`, `(?i:seed|pid)\W+\d+`,
	`\[ *\d+%\]`, `^\s*\d+\) `, `\.exe\b`,
)

// comparison matches a line that gives an assertion's values, in which nothing is incidental.
var comparison = lazy.Compile(`(?i)^[^/\\]*\b(expected|received|actual|got|want|assert)\b:? `)

// Alike reports whether two excerpts show the same failure, whatever their
// times, versions, folders and order. When in doubt, it says no.
func Alike(a, b string) bool {
	x, y := outline(a), outline(b)
	return x.specific && y.specific && x.within(y) && y.within(x)
}

// failure is an excerpt without what is incidental.
type failure struct {
	lines map[string]bool
	// report holds the lines that say what failed.
	report []string
	// specific is set if they say more than that something did.
	specific bool
}

func (f failure) within(other failure) bool {
	return !slices.ContainsFunc(f.report, func(text string) bool { return !other.lines[text] })
}

func outline(excerpt string) failure {
	t, _ := transcribe(strings.NewReader(excerpt)) // reading a string cannot fail
	lines := slices.DeleteFunc(t.lines, func(l line) bool {
		return l.text == shortGapMark || strings.HasPrefix(l.text, gapMarkStart) || l.signs.has(routine|heading|opening)
	})
	someFailed := slices.ContainsFunc(lines, func(l line) bool { return l.step.failed })
	f, left := failure{lines: map[string]bool{}}, 0
	for i, l := range lines {
		text := essence(l.text)
		f.lines[text] = true
		if someFailed && !l.step.failed {
			continue
		}
		switch {
		case l.signs.has(grave):
			left = reportLength
			f.specific = f.specific || !l.signs.has(closing) && !strings.Contains(strings.ToLower(text), "exit")
		case l.signs.has(warning) && strings.Contains(l.text, ": warning"):
			// A strict compiler or linter fails on these.
		case left > 0 && l.continues():
		case left > 0:
			left--
		case !slices.ContainsFunc(lines[i:min(i+reportLength+1, len(lines))], func(l line) bool { return l.signs.has(exit) }):
			continue
		}
		f.report = append(f.report, text)
	}
	return f
}

func essence(text string) string {
	if !comparison.In(text) {
		text = incidental().ReplaceAllString(text, "")
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(text, `\`, "/")), " ")
}
