package gate

import (
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// strength is how much a check can catch.
type strength int

const (
	vacuous strength = iota // it cannot fail
	loose                   // almost any value passes
	exact
)

// check is an assertion, or one case of a test that has several.
type check struct {
	line     int
	code     string
	strength strength
	isCase   bool
	changed  bool // its first line is
}

// key is the same for a check however it is laid out.
func (c check) key() string { return layout().ReplaceAllString(c.code, "") }

const constant = `(?:!?(?:true|True|1|not False)|!false)`

var (
	startsWord = lazy.Compile(`^\w`)
	layout     = lazy.Compile(`[\s,;"'` + "`]")
	assertion  = lazy.Compile(`(?:^|[^\w])(?:_?assert|Assert|expect|Expect|verify|Verify|check|must)(?:[A-Z_]\w*)?!?(?:<.*>)? ?[({]`,
		`\bassert\w* [^=]`, `\b(?:assert|require)(?:\.\w+)+\(`)
	// Imports and helpers name assertions without making any, and Rust's expect only unwraps.
	noAssertion = lazy.Compile(`^\s*(?:import|from|use|using|def|func|fn|pub|fun|function|private|public|protected|static|export)\b[^{]*\{?$`, `\.expect\(""\)`)

	cannotFail = lazy.Compile(
		`\bassert(?:True|_true|\.ok|\.True|\.IsTrue|!)?[ (]+(?:t, )?`+constant+`\s*(?:[,)]|;|$)`, `\bAssert\.(?:Is)?True\(true\b`,
		`\bassert(?:False|_false)\((?:false|False)[,)]`, `\b(?:expect|assertThat)\(`+constant+`\)`,
		`(?:\bor True|\|\| true)\b`, `\b(?:if|unless) \(?false\b`, `&& false\b`, `\blen\(.*\) (?:>= 0|< 0)\b`,
	)
	compares = lazy.Compile(`\bassert!?[ (]+(.+?) ===? (.+?)\)?;?$`, `\bif (.+) != (.+) \{`,
		`\b(?:expect|assertThat)\((.+)\)\.(?:to\w*|to eq|isEqualTo)\((.+)\);?$`, `(?i:equals?|same|_eq!)[( ](?:t, )?(.+), (.+?)\)?;?$`)
	almostAny = lazy.Compile(
		`\.(?:toBeDefined|toBeTruthy|isNotNull|NotBeNull|ShouldNotBeNull)\(\)`, `\.not\.toBe(?:Null|Undefined)\(`, `\bexpect\.any(?:thing)?\(\w*\)\);?$`,
		`(?i:assert\w*[._]?(?:is)?_?not_?(?:null|nil|none))\b`, `\b(?:refute_nil|be_truthy|wont_be_nil)\b`, `\b(?:not_to|to_not) be_nil\b`,
		`^\s*assert [\w.]+(?:\([^=<>]*\))?(?: is not None)?$`, `\brequire\.NotNil\(`, `\.is_(?:ok|some)\(\)\);$`,
	)
	// predicate is a call whose truth says something exact.
	predicate = lazy.Compile(`^assert (?:\w+\.)*(?:all|any|(?:starts|ends)with|(?:full)?match|search|is\w+|has\w+|exists)\(`)

	// Where a language has no syntax of its own for cases, they are items of a list near one of these words.
	caseList = lazy.Compile(`(?i:parametri[sz]e|\.each\b|cases\b|provider|CsvSource)`)
	caseItem = lazy.Compile(`^\s*(?:"" => |'' => )?(?:[(\[{]|pytest\.param\().*,.*[)\]}],?$`, `^\s*"",?$`)
)

func readChecks(s suite, heading string) []check {
	var checks []check
	inList := caseList.In(heading) && !s.lang.declares.In(heading)
	for i, r := range s.rows {
		inList = caseList.In(r.bare) || inList && !s.lang.declares.In(r.code) && !s.lang.function.In(r.bare)
		switch {
		case s.lang.example.In(r.bare), inList && caseItem.In(r.bare):
			checks = append(checks, check{line: r.Number, code: strings.TrimSpace(r.code), strength: exact, isCase: true, changed: r.changed})
		case (assertion.In(r.bare) || s.lang.asserts.In(r.bare)) && !noAssertion.In(r.bare):
			code, bare := statementAt(s.rows, i)
			checks = append(checks, check{line: r.Number, code: code, strength: strengthOf(code, bare), changed: r.changed})
		}
	}
	return checks
}

// statementAt joins the rows of the statement that starts at row i, and the condition under which it fails.
func statementAt(rows []codeRow, i int) (code, bare string) {
	const longest = 40
	if i > 0 && strings.HasPrefix(strings.TrimSpace(rows[i-1].bare), "if ") {
		code, bare = strings.TrimSpace(rows[i-1].code)+" ", strings.TrimSpace(rows[i-1].bare)+" "
	}
	depth := 0
	for j, r := range rows[i:min(i+longest, len(rows))] {
		next := strings.TrimSpace(r.bare)
		// A word that is not indented starts the next statement, even if a bracket seems open.
		if j > 0 && (depth <= 0 && !strings.HasPrefix(next, ".") || r.indent() <= rows[i].indent() && startsWord.In(next)) {
			break
		}
		code, bare = code+strings.TrimSpace(r.code), bare+next
		depth += strings.Count(next, "(") + strings.Count(next, "[") - strings.Count(next, ")") - strings.Count(next, "]")
	}
	return code, bare
}

func strengthOf(code, bare string) strength {
	switch {
	case cannotFail.In(bare), comparesWithItself(code):
		return vacuous
	case almostAny.In(bare) && !predicate.In(bare):
		return loose
	default:
		return exact
	}
}

func comparesWithItself(code string) bool {
	match := compares().FindStringSubmatch(code)
	for i := 1; i < len(match); i += 2 {
		if match[i] != "" && match[i] == match[i+1] {
			return true
		}
	}
	return false
}
