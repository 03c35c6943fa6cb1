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
	// owners has the innermost test of each row, counted from 1.
	owners []int
}

// testCase is a test, as far as a passage shows it.
type testCase struct {
	name string
	rows []codeRow // the first declares it
	// rewritten is set if the other side of the passage has next to none of its lines.
	rewritten bool
	nameParts []string // the first words of its name
}

var namePart = lazy.Compile(`\p{Lu}?\p{Ll}+|\pN+`)

func newTestCase(name string, rows []codeRow) testCase {
	var same, all int
	for _, r := range rows {
		if word.In(r.code) {
			if all++; !r.changed {
				same++
			}
		}
	}
	rewritten := all > 0 && rows[0].changed && 2*same < all-1
	return testCase{name, rows, rewritten, namePart().FindAllString(name, maxPaired)}
}

func (t testCase) key() string { return t.name }

// maxNesting is the depth below which a test counts as part of the one around it, since each reads all its rows.
const maxNesting = 8

func readSuite(lang *language, heading string, rows []row) suite {
	s := suite{lang: lang, rows: lang.lex(rows), owners: make([]int, len(rows))}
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
			s.tests, enclosing, marked = append(s.tests, newTestCase(name, s.rows[i:end])), append(enclosing, end), false
			for j := i; j < end; j++ {
				s.owners[j] = len(s.tests)
			}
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
	indent := s.rows[i].indent()
	for j := i + 1; j < len(s.rows); j++ {
		bare := strings.TrimSpace(s.rows[j].bare)
		if bare != "" && s.rows[j].indent() <= indent && !strings.ContainsAny(bare[:1], "{)#") {
			return j
		}
	}
	return len(s.rows)
}

// testAt returns the innermost test that a line is in. It has no name if the passage shows none.
func (s suite) testAt(number int) testCase {
	if i := number - s.rows[0].Number; s.owners[i] > 0 {
		return s.tests[s.owners[i]-1]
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

// isNamedLike reports whether most words of the two names are the same.
func (t testCase) isNamedLike(other testCase) bool {
	return 4*len(unmatched(t.nameParts, other.nameParts, strings.ToLower)) <= len(t.nameParts) && len(t.nameParts) > 0
}
