package gate

import (
	"slices"

	"github.com/org/pr-autopilot/internal/text/lazy"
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

var inlineTests = lazy.Compile(`\bmod tests?\b`, `#\[cfg\(test\)\]`, `#\[(?:\w+::)*test\b`, `\bfn test_`)

func readTestChanges(patch Patch) testChanges {
	c := testChanges{before: tally{}, after: tally{}, written: wording{}}
	for _, f := range patch {
		lang := languageOf(f.Path)
		for _, part := range f.testPassages() {
			c.add(testEdit{file: f, before: readSuite(lang, part.heading, part.before), after: readSuite(lang, part.heading, part.after)})
		}
	}
	return c
}

// testPassages are the parts of a change that are test code.
func (f File) testPassages() []passage {
	var passages []passage
	switch lang := languageOf(f.Path); {
	case lang == nil:
	case slices.ContainsFunc(f.Paths(), IsTest) || isCollected(f.Path):
		passages = f.passages
	case lang.inline:
		for _, part := range f.passages {
			passages = append(passages, part.inlineTests())
		}
	}
	return passages
}

// inlineTests drops the code above a file's tests, whose assertions are the program's own.
func (p passage) inlineTests() passage {
	if inlineTests.In(p.heading) {
		return p
	}
	from := func(rows []row) []row {
		if i := slices.IndexFunc(rows, func(r row) bool { return inlineTests.In(r.Text) }); i >= 0 {
			return rows[i:]
		}
		return nil
	}
	return passage{p.heading, from(p.before), from(p.after)}
}

func (c *testChanges) add(e testEdit) {
	e.lost, e.gained = unmatched(e.before.checks, e.after.checks, check.key), unmatched(e.after.checks, e.before.checks, check.key)
	e.gone, e.fresh = unmatched(e.before.tests, e.after.tests, testCase.key), unmatched(e.after.tests, e.before.tests, testCase.key)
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
