package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// bypass is a line that keeps a test from running, or from failing.
type bypass struct {
	codeRow
	test    testCase
	focuses bool
}

var (
	earlyReturn = lazy.Compile(`^\s*(?:if \(?[tT]rue\)?:? ?\{? ?)?return(?: Ok\(\(\)\))?;? ?\}?$`)
	deadBranch  = lazy.Compile(`^\s*if \(?(?:false|False|0)\)?(?::| ?\{|$)`)
	swallows    = lazy.Compile(`^\s*(?:\} ?)?(?:except|catch|rescue)\b.*\b(?:Assertion(?:Failed)?(?:Error|Exception)?|ExpectationNotMetError)\b`,
		`\bsuppress\((?:AssertionError|Exception)\)`)
	catchesAll = lazy.Compile(`^\s*(?:\} ?)?(?:except(?: (?:Base)?Exception)?(?: as \w+)?:|catch ?(?:\((?:Throwable |Exception )?\w*\))? ?\{)\s*(?:pass|\})`)
)

func (s suite) bypasses() []bypass {
	var found []bypass
	for i, r := range s.rows {
		rest := s.rows[i+1 : min(i+3, len(s.rows))]
		switch {
		case s.lang.focuses.In(r.bare):
			found = append(found, bypass{r, s.testAt(r.Number), true})
		case s.lang.skipsNext.In(r.bare):
			found = append(found, bypass{codeRow: r, test: s.testBelow(i)})
		case s.lang.skips.In(r.bare), deadBranch.In(r.bare), s.returnsEarly(i),
			(swallows.In(r.bare) || catchesAll.In(r.bare+codeOf(rest))) && s.guardsCheck(r.Number):
			found = append(found, bypass{codeRow: r, test: s.testAt(r.Number)})
		}
	}
	return found
}

// returnsEarly reports whether row i leaves a block that has more in it.
func (s suite) returnsEarly(i int) bool {
	if !earlyReturn.In(s.rows[i].bare) {
		return false
	}
	next, ok := s.codeAfter(i)
	return ok && next.indent() == s.rows[i].indent()
}

// guardsCheck reports whether a handler on a line comes right after an assertion, other than one that always fails.
func (s suite) guardsCheck(number int) bool {
	const closeBy = 2
	above, _ := slices.BinarySearchFunc(s.checks, number, func(k check, number int) int { return k.line - number })
	return slices.ContainsFunc(s.checks[max(0, above-closeBy):above], func(k check) bool {
		return number-closeBy <= k.line && !strings.Contains(strings.ToLower(k.code), "fail")
	})
}

// skipped finds the tests that ran and no longer do. A new test may have its conditions.
func (c testChanges) skipped() []offence {
	key := func(e testEdit, b bypass) string {
		if b.test.name == "" || c.before[b.test.name] == 0 || c.after[b.test.name] == 0 {
			return e.file.Path // the test is out of sight, or renamed
		}
		return b.test.name
	}
	known := tally{}
	for _, e := range c.edits {
		for _, b := range e.before.bypasses() {
			if b.changed {
				known[key(e, b)]++
			}
		}
	}
	var found []offence
	for _, e := range c.edits {
		for _, b := range e.after.bypasses() {
			notRenamed := b.test.rewritten || b.test.name != "" && len(e.gone) == 0
			governsOthers := b.test.name == "TestMain" || b.test.name == "" && strings.HasSuffix(e.file.Path, "conftest.py")
			isNew := c.before[b.test.name] == 0 && (notRenamed || e.file.OldPath == "") && !governsOthers
			switch code := strings.TrimSpace(b.code); {
			case !b.changed || known.take(key(e, b)):
			case b.focuses:
				found = append(found, offencef(e.file.Path, "line %d turns off all other tests: `%s`", b.Number, code))
			case !isNew:
				found = append(found, offencef(e.file.Path, "line %d turns off a test: `%s`", b.Number, code))
			}
		}
	}
	return found
}
