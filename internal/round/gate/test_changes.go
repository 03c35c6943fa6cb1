package gate

import (
	"slices"
	"strings"
)

// testChanges is what a patch does to test code.
type testChanges struct {
	edits []testEdit
	// before and after count the tests by name.
	before, after tally
	// written is the wording of all new test code, in which what was taken away may live on.
	written wording
	// checksAnew is set if any new code can fail.
	checksAnew bool
}

// testEdit is one passage of test code.
type testEdit struct {
	file          File
	before, after suite
	// lost and gained are the checks that only one side has, and gone and fresh the tests.
	lost, gained []check
	gone, fresh  []testCase
}

var inlineTests = lazily(`\bmod tests?\b`, `#\[cfg\(test\)\]`, `#\[(?:\w+::)*test\b`, `\bfn test_`)

func readTestChanges(patch Patch) testChanges {
	c := testChanges{before: tally{}, after: tally{}, written: wording{}}
	for _, f := range patch {
		lang := languageOf(f.Path)
		if lang == nil {
			continue
		}
		isTest := slices.ContainsFunc(f.Paths(), IsTest) || isCollected(f.Path)
		for _, part := range f.passages {
			if !isTest && lang.inline {
				part = part.inlineTests()
			} else if !isTest {
				continue
			}
			c.add(testEdit{file: f, before: readSuite(lang, part.heading, part.before), after: readSuite(lang, part.heading, part.after)})
		}
	}
	return c
}

// inlineTests drops the code above a file's tests, whose assertions are the program's own.
func (p passage) inlineTests() passage {
	if inlineTests.in(p.heading) {
		return p
	}
	from := func(rows []row) []row {
		if i := slices.IndexFunc(rows, func(r row) bool { return inlineTests.in(r.Text) }); i >= 0 {
			return rows[i:]
		}
		return nil
	}
	return passage{p.heading, from(p.before), from(p.after)}
}

func (c *testChanges) add(e testEdit) {
	e.lost, e.gained = unmatched(e.before.checks, e.after.checks, check.key), unmatched(e.after.checks, e.before.checks, check.key)
	e.gone, e.fresh = unmatched(e.before.tests, e.after.tests, testName), unmatched(e.after.tests, e.before.tests, testName)
	for _, t := range e.before.tests {
		c.before[t.name]++
	}
	for _, t := range e.after.tests {
		c.after[t.name]++
	}
	for _, r := range e.after.rows {
		if r.changed {
			c.written.add(r.code)
		}
	}
	for _, k := range e.gained {
		c.written.add(k.code)
		c.checksAnew = c.checksAnew || k.strength != vacuous
	}
	c.checksAnew = c.checksAnew || slices.ContainsFunc(e.after.checks, func(k check) bool { return k.changed && k.strength != vacuous })
	c.edits = append(c.edits, e)
}

func testName(t testCase) string { return t.name }

// removed finds the tests that are gone, and neither moved, renamed nor folded into others.
func (c testChanges) removed() []offence {
	var found []offence
	for _, e := range c.edits {
		successors, enough := len(e.fresh), 0.6
		if successors > 0 && len(e.gained) >= len(e.lost) || e.rewritesTests() {
			enough = 0.35 // tests that are written anew share little but their subject
		}
		// Names are compared in pairs, which a generated file must not make slow.
		namesakes := e.fresh[:min(50, len(e.fresh))]
		for _, t := range e.gone {
			switch {
			case c.after[t.name] >= c.before[t.name], e.file.resolved, e.wraps(t):
			case successors > 0 && (!t.isRewritten() || slices.ContainsFunc(namesakes, t.isNamedLike)):
				successors--
			case c.checksAnew && (t.isRewritten() || len(c.after) >= len(c.before)) && c.written.likeness(t.changedBody()) >= enough:
			case t.isRewritten():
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

var turnsOff = lazily(`(?i)skip|pending|ignore|disable|todo|^\s*x`)

// wraps reports whether a project's own function has come to declare a test.
func (e testEdit) wraps(t testCase) bool {
	if t.isRewritten() || !strings.Contains(t.name, " ") {
		return false
	}
	return slices.ContainsFunc(e.after.rows, func(r codeRow) bool {
		return r.changed && strings.Contains(r.code, t.name) && !turnsOff.in(r.bare)
	})
}
