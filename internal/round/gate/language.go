package gate

import (
	"path"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// language is how tests are written in one language. Patterns match a line without its
// comments and, but for declares, without the contents of its strings.
type language struct {
	comments []string // each starts a comment that ends with its line
	quotes   string   // each starts a string that ends on its line
	blocks   []block

	collected lazy.Regexp // the paths in which a test runner looks
	inline    bool        // tests also stand in the files that they test

	declares       lazy.Regexp // a test, and its name
	marks          lazy.Regexp // makes a test of the next function
	function       lazy.Regexp // a function, and its name
	marksInComment lazy.Regexp // the same, within a comment

	asserts lazy.Regexp // beside those that read the same in every language
	example lazy.Regexp // a case of a test that has several

	skipsNext lazy.Regexp // an annotation that turns off what follows
	skips     lazy.Regexp // turns off the test that it is in
	focuses   lazy.Regexp // turns off all other tests
}

// block is a comment or a string that may have several lines.
type block struct{ opener, closer string }

const quoted = `(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|` + "`([^`]*)`)"

var (
	golang = language{
		comments: []string{"//"}, quotes: `"'`, blocks: []block{{"/*", "*/"}, {"`", "`"}},
		collected: lazy.Compile(`^(?:[^_./][^/]*/)*[^_./][^/]*_test\.go$`),
		declares: lazy.Compile(`^func (?:\(.*?\) )?((?:Test|Fuzz|Example)(?:[^a-z(]\w*)?)\(`,
			`\b(?:t\.Run|s\.Run|[FXP]?It|[FXP]?Entry)\(`+quoted),
		asserts: lazy.Compile(`\b(?:t|tb|tt|b|c|f|T\(\))\.(?:Error|Fatal|Fail)(?:f|Now)?\(`, `\b(?:s|suite|is)\.(?:Equal|True|False|No|Nil|Not|Len|Contains|Error)\w*\(`),
		example: lazy.Compile(`^\s*\{(?:"|\w+: |-?\d|\[\]|nil,).*,.*\},$`, `^\s*(?:name|desc|description):\s+"",$`, `^\s*"":\s+\{.*$`),
		skips:   lazy.Compile(`\b(?:t|tb|tt|b|f|s|T\(\))\.Skip(?:f|Now)?\(`, `^\s*(?:Skip|[XP](?:It|Describe|Context|Entry))\(`, `\bos\.Exit\(0\)`),
		focuses: lazy.Compile(`^\s*F(?:It|Describe|Context|Entry)\(`),
	}
	javascript = language{
		comments: []string{"//"}, quotes: `"'`, blocks: []block{{"/*", "*/"}, {"`", "`"}},
		collected: lazy.Compile(`[._-](?:test|spec|cy)\.[cm]?[jt]sx?$`, `(?:^|/)(?:__tests__|tests?|spec)/.*\.[cm]?[jt]sx?$`),
		declares:  lazy.Compile(`(?:^|[^\w.]|\b(?:Deno|t|QUnit)\.)[xf]?(?:it|test|specify)(?:\.\w+(?:\(.*\))?)*\(\s*`+quoted, `^\s*[\]`+"`"+`]\)?\(`+quoted),
		asserts:   lazy.Compile(`\bt\.(?:is|not|true|false|truthy|falsy|ok|notOk|equal|same|deepEqual|strictEqual|throws|throwsAsync|match|regex)\(`, `\.should[.(]`),
		skips: lazy.Compile(`\b(?:it|test|describe|context|suite|specify)(?:\.\w+)*\.(?:skip|skipIf|runIf|todo|fixme|failing|fails)\b`,
			`^\s*(?:x(?:it|test|describe|context)[.(]|pending\()`, `\b(?:this|t|ctx|context)\.(?:skip|todo)\(`, `\{\s*(?:skip|todo): (?:true|["'])`),
		focuses: lazy.Compile(`\b(?:it|test|describe|context|suite)(?:\.\w+)*\.only\b`, `^\s*f(?:it|describe)\(["'`+"`]"),
	}
	python = language{
		comments: []string{"#"}, quotes: `"'`, blocks: []block{{`"""`, `"""`}, {"'''", "'''"}},
		collected: lazy.Compile(`(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$`),
		declares:  lazy.Compile(`^\s*(?:async )?def (test\w*)\(`, `^\s*class (Test\w*)`),
		asserts:   lazy.Compile(`\bpytest\.(?:raises|warns|fail|deprecated_call)\(`, `\bself\.fail\(`, `\braise AssertionError`),
		skipsNext: lazy.Compile(`^\s*@(?:\w+\.)*(?:skip|skipif|skipIf|skipUnless|xfail|expectedFailure)\b`),
		skips: lazy.Compile(`\bpytest\.(?:skip|xfail|importorskip)\(`, `\.skipTest\(`, `\braise (?:\w+\.)?SkipTest`,
			`\b(?:pytestmark|marks) ?=.*\bmark\.(?:skip|xfail)`, `\badd_marker\(.*(?:skip|xfail)`, `\b__test__ = False`),
	}
	rust = language{
		comments: []string{"//"}, quotes: `"`, blocks: []block{{"/*", "*/"}, {`r#"`, `"#`}},
		collected: lazy.Compile(`(?:^|/)tests/.*\.rs$`), inline: true,
		marks:     lazy.Compile(`#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b`),
		function:  lazy.Compile(`\bfn (\w+)`),
		asserts:   lazy.Compile(`\b(?:prop_assert\w*|panic|eqnice)!`, `#\[should_panic`),
		example:   lazy.Compile(`#\[(?:case|test_case)\b`),
		skipsNext: lazy.Compile(`#\[(?:cfg_attr\(.*, *)?(?:ignore|should_panic)\b`, `#\[cfg\((?:any\(\)|false|FALSE|all\(test, *(?:any\(\)|false)\))\)\]`),
	}
	jvm = language{
		comments: []string{"//"}, quotes: `"'`, blocks: []block{{"/*", "*/"}, {`"""`, `"""`}},
		collected: lazy.Compile(`(?:^|/)src/\w*[tT]est/.*\.(?:java|kt|groovy|scala)$`, `(?:Tests?|IT|Spec)\.(?:java|kt|groovy|scala)$`),
		declares:  lazy.Compile(`\bpublic void (test\w*)\(`, `^\s*x?(?:test|it|should)\(`+quoted),
		marks:     lazy.Compile(`@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b`),
		function:  lazy.Compile(`\b(?:void|fun|def) +(\w+|`+"`[^`]+`"+`)`, `^\s*(?:public )?[\w.]+<.*> (\w+)\(`),
		asserts:   lazy.Compile(`(?:^|[\s.])fail\(`, `\bthrow (?:new )?AssertionError\(`, `\bshould(?:Be|Not|Throw|Have|Contain|Equal)\w*`, `\bexpected ?= ?\w+\.class`),
		skipsNext: lazy.Compile(`@(?:[\w.]+\.)?(?:Ignore|Disabled\w*|Enabled(?:If|On|For)\w*)\b`, `@Test\(.*\benabled ?= ?false`),
		skips:     lazy.Compile(`\bassume(?:True|False|That)\(`, `\bAssumptions\.abort\(`, `\bnew SkipException\b`, `^\s*x(?:test|it|should|describe|context)\(`),
	}
	ruby = language{
		comments: []string{"#"}, quotes: `"'`, blocks: []block{{"=begin", "=end"}},
		collected: lazy.Compile(`_(?:spec|test)\.rb$`, `(?:^|/)(?:test|spec)_[^/]*\.rb$`),
		declares:  lazy.Compile(`^\s*def (test_\w*)`, `^\s*[xf]?(?:it|specify|test|scenario|should|example)[ (]\s*`+quoted),
		asserts:   lazy.Compile(`\.(?:must|wont)_\w+`, `\.should(?:_not)?\b`, `\b(?:is_expected|flunk|refute\w*)\b`, `\bexpect ?(?:\{|do\b)`),
		skips: lazy.Compile(`^\s*(?:skip|pending|omit)(?:$|[ (][^=])`, `^\s*x(?:it|specify|describe|context|scenario|example)\b`,
			`^\s*(?:it|describe|context|RSpec\.describe)\b.*, (?::skip\b|:pending\b|(?:skip|pending): )`),
		focuses: lazy.Compile(`^\s*f(?:it|describe|context) ["']`, `, (?::focus\b|focus: true)`),
	}
	csharp = language{
		comments: []string{"//"}, quotes: `"'`, blocks: []block{{"/*", "*/"}, {`"""`, `"""`}},
		collected: lazy.Compile(`Tests?\.cs$`, `(?i:tests?/.*\.cs$)`),
		marks:     lazy.Compile(`\[(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)[\](,]`),
		function:  lazy.Compile(`\b(?:void|Task|ValueTask) +(\w+)`),
		asserts:   lazy.Compile(`\b\w*Assert\.\w+`, `\.Should\w*[(<]`, `\.(?:Verify|Received)\w*\(`),
		example:   lazy.Compile(`\[(?:InlineData|TestCase|DataRow)\(`),
		skipsNext: lazy.Compile(`\[.*\b(?:Skip|Ignore) ?= ?\S`, `[\[,] ?(?:Ignore|Explicit)[\](,]`, `^\s*#if (?:false|FALSE)\b`),
		skips:     lazy.Compile(`\bAssert\.(?:Ignore|Inconclusive|Skip\w*|Pass)\(`, `\bSkip\.If(?:Not)?\(`),
	}
	php = language{
		comments: []string{"//", "# "}, quotes: `"'`, blocks: []block{{"/*", "*/"}},
		collected:      lazy.Compile(`(?:Test|Cest)\.php$`),
		declares:       lazy.Compile(`^\s*(?:public )?function (test\w*)\(`, `^\s*(?:it|test)\(`+quoted),
		marks:          lazy.Compile(`#\[Test\]`),
		marksInComment: lazy.Compile(`\* @test\b`),
		function:       lazy.Compile(`\bfunction (\w+)`),
		asserts:        lazy.Compile(`(?:->|::)fail\(`),
		example:        lazy.Compile(`#\[TestWith\(`, `^\s*yield\b`),
		skipsNext:      lazy.Compile(`#\[DoesNotPerformAssertions\]`),
		skips:          lazy.Compile(`\b(?:markTest(?:Skipped|Incomplete)|expectNotToPerformAssertions)\(`, `\)->(?:skip|todo)\(`),
		focuses:        lazy.Compile(`\)->only\(\)`),
	}
	slashCommented, hashCommented, dashCommented = otherLanguage("//"), otherLanguage("#"), otherLanguage("--")
)

// otherLanguage knows only what most languages share.
func otherLanguage(comment string) language {
	return language{
		comments: []string{comment}, quotes: `"`,
		collected: lazy.Compile(`(?:[_.-](?:test|spec)|Tests?|(?:^|/)test_\w+)\.\w+$`, `\.bats$`),
		declares:  lazy.Compile(`^\s*@?(?:test|it|TEST_CASE)[ (]`+quoted, `^TEST(?:_[FP])?\(([\w, ]+)\)`, `\bfunc (test\w+)\(`),
		asserts:   lazy.Compile(`\b(?:XCTAssert\w*|(?:EXPECT|ASSERT)_\w+|REQUIRE|CHECK)\(`),
		skips:     lazy.Compile(`\b(?:GTEST_SKIP|XCTSkip\w*)\(`, `^\s*(?:skip(?: "|$)|@tag :skip)`),
	}
}

// languageOf returns nil for a file that holds no code.
func languageOf(file string) *language {
	switch strings.TrimPrefix(path.Ext(file), ".") {
	case "go":
		return &golang
	case "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte":
		return &javascript
	case "py", "pyi":
		return &python
	case "rs":
		return &rust
	case "java", "kt", "kts", "groovy", "scala":
		return &jvm
	case "rb":
		return &ruby
	case "cs":
		return &csharp
	case "php":
		return &php
	case "c", "cc", "cpp", "h", "hpp", "swift", "dart", "zig":
		return &slashCommented
	case "ex", "exs", "sh", "bash", "bats":
		return &hashCommented
	case "lua":
		return &dashCommented
	default:
		return nil
	}
}
