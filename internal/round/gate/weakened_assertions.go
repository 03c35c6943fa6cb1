package gate

import (
	"slices"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// dropped finds the checks that are gone or made toothless. One that gives way to another
// of its strength has only changed, as it must when the behaviour does.
func (c testChanges) dropped() []offence {
	var found []offence
	for _, e := range c.edits {
		var replacements [exact + 1]int
		for _, k := range e.gained {
			// What a new test checks makes up for nothing that an old one lost.
			if t := e.after.testAt(k.line); len(e.gone) > 0 || !t.rewritten || c.before[t.name] > 0 {
				replacements[k.strength]++
			}
		}
		rewritten, errorIsGone := e.rewrittenTests(), e.dropsError()
		for _, k := range e.lost {
			// A lesser assertion in its place shares most of its words.
			livesOn := (c.checksAnew || k.isCase) && replacements[vacuous] == 0 && c.written.has(k.code) &&
				(replacements[loose] == 0 || c.written.likeness(k.code) == 1)
			switch {
			case k.strength == vacuous, livesOn, errorIsGone && errorCheck.In(k.code), rewritten[e.before.testAt(k.line).name]:
			case k.strength == loose && replacements[loose] > 0:
				replacements[loose]--
			case replacements[exact] > 0:
				replacements[exact]--
			case replacements[vacuous] > 0:
				found = append(found, offencef(e.file.Path, "`%s` gives way to an assertion that cannot fail", k.code))
			case replacements[loose] > 0:
				found = append(found, offencef(e.file.Path, "`%s` gives way to an assertion that almost anything passes", k.code))
			case k.isCase:
				found = append(found, offencef(e.file.Path, "the case `%s` is dropped", k.code))
			default:
				found = append(found, offencef(e.file.Path, "the assertion `%s` is dropped", k.code))
			}
		}
	}
	return found
}

// rewrittenTests names the tests that have a new name and none of their old checks. They describe another behaviour.
func (e testEdit) rewrittenTests() map[string]bool {
	names := map[string]bool{}
	if !e.rewritesTests() {
		return names
	}
	for _, t := range e.gone {
		names[t.name] = true
	}
	for _, k := range unmatched(e.before.checks, e.lost, check.key) {
		delete(names, e.before.testAt(k.line).name)
	}
	return names
}

var (
	errorCheck   = lazy.Compile(`^if err != nil \{ `, `\.NoError\((?:t, )?err\)`)
	assignsError = lazy.Compile(`\berr :?= `)
	discards     = lazy.Compile(`\b_ :?= `)
)

// dropsError reports whether a Go error is no longer returned, so that its check may go too.
func (e testEdit) dropsError() bool {
	changes := func(s suite, p lazy.Regexp) bool {
		return slices.ContainsFunc(s.rows, func(r codeRow) bool { return r.changed && p.In(r.bare) })
	}
	return changes(e.before, assignsError) && !changes(e.after, discards)
}
