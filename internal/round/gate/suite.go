package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// suite is the test code on one side of a passage.
type suite struct {
	lang   *language
	rows   []codeRow
	tests  []testCase
	checks []check
}

// testCase is a test, as far as a passage shows it.
type testCase struct {
	name string
	rows []codeRow // the first declares it
}

func (t testCase) key() string { return t.name }

// maxNesting is the depth below which a test counts as part of the one around it, since each reads all its rows.
const maxNesting = 8

func readSuite(lang *language, heading string, rows []row) suite {
	s := suite{lang: lang, rows: lang.lex(rows)}
	marked := false
	var enclosing []int // where each of the tests around this row ends
	for i, r := range s.rows {
		marked = marked || lang.marks.In(r.bare) || lang.marksInComment.In(r.comment)
		name := ""
		if marked {
			name = lang.function.Capture(r.code)
		}
		if name == "" && strings.TrimSpace(r.bare) != "" {
			name = lang.declares.Capture(s.declaration(i))
		}
		enclosing = slices.DeleteFunc(enclosing, func(end int) bool { return end <= i })
		if name != "" && len(enclosing) < maxNesting {
			end := s.endOf(i)
			s.tests, enclosing, marked = append(s.tests, testCase{name, s.rows[i:end]}), append(enclosing, end), false
		}
	}
	s.checks = readChecks(s, heading)
	return s
}

// codeAfter returns the next row with code in it, if there is one close by.
func (s suite) codeAfter(i int) (codeRow, bool) {
	const closeBy = 10
	for _, r := range s.rows[i+1 : min(i+1+closeBy, len(s.rows))] {
		if strings.TrimSpace(r.bare) != "" {
			return r, true
		}
	}
	return codeRow{}, false
}

// declaration is row i, with the next if a formatter has put the name there.
func (s suite) declaration(i int) string {
	if code := s.rows[i].code; !strings.HasSuffix(code, "(") || i+1 == len(s.rows) {
		return code
	}
	return s.rows[i].code + strings.TrimSpace(s.rows[i+1].code)
}

// endOf finds where the block that starts at row i ends, by its indentation.
func (s suite) endOf(i int) int {
	for j := i + 1; j < len(s.rows); j++ {
		bare := strings.TrimSpace(s.rows[j].bare)
		if bare != "" && s.rows[j].indent() <= s.rows[i].indent() && !strings.ContainsAny(bare[:1], "{)#") {
			return j
		}
	}
	return len(s.rows)
}

// testAt returns the innermost test that a line is in. It has no name if the passage shows none.
func (s suite) testAt(number int) testCase {
	above, _ := slices.BinarySearchFunc(s.tests, number+1, func(t testCase, number int) int { return t.rows[0].Number - number })
	for _, t := range slices.Backward(s.tests[:above]) {
		if number <= t.rows[len(t.rows)-1].Number {
			return t
		}
	}
	return testCase{}
}

// testBelow returns the test that the annotation in row i is about. It has no name if that is something else.
func (s suite) testBelow(i int) testCase {
	const mostAnnotations = 200 // rows of them, since a table of cases can be one
	for _, r := range s.rows[i:min(i+mostAnnotations, len(s.rows))] {
		if t := s.testAt(r.Number); t.name != "" && t.rows[0].Number == r.Number {
			return t
		}
		if bare := strings.TrimSpace(r.bare); bare != "" && r.indent() <= s.rows[i].indent() && !strings.ContainsAny(bare[:1], "@#[)]}") {
			break
		}
	}
	return testCase{}
}

// isRewritten reports whether the other side of the passage has next to none of the test's lines.
func (t testCase) isRewritten() bool {
	var same, all int
	for _, r := range t.rows {
		if word.In(r.code) {
			if all++; !r.changed {
				same++
			}
		}
	}
	return all > 0 && t.rows[0].changed && 2*same < all-1
}

func codeOf(rows []codeRow) string {
	var b strings.Builder
	for _, r := range rows {
		b.WriteString(r.code + "\n")
	}
	return b.String()
}

// changedBody is the code of a test that the other side of the passage lacks, but for its declaration.
func (t testCase) changedBody() string {
	if len(t.rows) == 1 {
		return t.rows[0].code
	}
	return codeOf(slices.DeleteFunc(slices.Clone(t.rows[1:]), func(r codeRow) bool { return !r.changed }))
}

var namePart = lazy.Compile(`(\p{Lu}?\p{Ll}+|\pN+)`)

// isNamedLike reports whether most words of the two names are the same.
func (t testCase) isNamedLike(other testCase) bool {
	parts := namePart.Captures(t.name)
	return 4*len(unmatched(parts, namePart.Captures(other.name), strings.ToLower)) <= len(parts) && len(parts) > 0
}
