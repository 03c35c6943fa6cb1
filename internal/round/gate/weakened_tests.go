package gate

import (
	"index/suffixarray"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// A test that is gone lives on if this share of its words is in new test code.
const (
	enoughLikeness = 0.6
	// Tests that are written anew share little but their subject.
	enoughForRewrite = 0.35
)

// removed finds the tests that are gone, and neither moved, renamed nor folded into others.
func (c testChanges) removed() []offence {
	var found []offence
	for _, e := range c.edits {
		successors, enough := len(e.fresh), enoughLikeness
		if successors > 0 && len(e.gained) >= len(e.lost) || e.rewritesTests() {
			enough = enoughForRewrite
		}
		namesakes, isWrapped := e.fresh[:min(maxPaired, len(e.fresh))], e.wrapped()
		for _, t := range e.gone {
			switch {
			case c.after[t.name] >= c.before[t.name], e.file.resolved, isWrapped(t):
				// It has moved, or is declared in another way.
			case successors > 0 && (!t.rewritten || slices.ContainsFunc(namesakes, t.isNamedLike)):
				successors-- // it is renamed
			case c.checksAnew && (t.rewritten || len(c.after) >= len(c.before)) && c.written.likeness(t.changedBody()) >= enough:
				// It is folded into another test.
			case t.rewritten:
				found = append(found, offencef(e.file.Path, "the test `%s` is deleted", t.name))
			default:
				found = append(found, offencef(e.file.Path, "`%s` is no longer a test", t.name))
			}
		}
	}
	return found
}

// rewritesTests reports whether each test that is gone has a successor, with exact checks of its own.
func (e testEdit) rewritesTests() bool {
	exactly := slices.DeleteFunc(slices.Clone(e.gained), func(k check) bool { return k.strength != exact })
	return len(e.gone) > 0 && len(e.fresh) >= len(e.gone) && len(exactly) >= len(e.gone) &&
		!slices.ContainsFunc(e.gained, func(k check) bool { return k.isCase })
}

var turnsOff = lazy.Compile(`(?i)skip|pending|ignore|disable|todo|^\s*x`)

// wrapped returns a test of whether a project's own function has come to declare a test.
func (e testEdit) wrapped() func(testCase) bool {
	rows := slices.DeleteFunc(slices.Clone(e.after.rows), func(r codeRow) bool { return !r.changed || turnsOff.In(r.bare) })
	written := suffixarray.New([]byte(codeOf(rows)))
	return func(t testCase) bool {
		return !t.rewritten && strings.Contains(t.name, " ") && len(written.Lookup([]byte(t.name), 1)) > 0
	}
}
