package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// setting is a way to ask less of the code in a tool's configuration. Its patterns match an entry's full text.
type setting struct {
	files lazy.Regexp
	// loosens matches an entry that does so by being added, or by naming more.
	loosens lazy.Regexp
	// tightens matches one that does so by being taken away.
	tightens lazy.Regexp
}

var settings = []setting{
	{
		files: lazy.Compile(`(?:^|/)(?:pyproject\.toml|setup\.cfg|tox\.ini|\.?(?:pytest|mypy)\.ini|\.flake8|\.?ruff\.toml|\.?pylintrc|conftest\.py)$`),
		loosens: lazy.Compile(`\baddopts\b.*(?:--ignore|--deselect|[\s"'/]-[km]\b)`, `(?:^|/)(?:norecursedirs|collect_ignore\w*)\b`,
			`(?:^|/)(?:lint\.)?(?:extend[-_])?(?:ignore|per-file-ignores|disable|disable_error_code) ?[=/]`, `per-file-ignores/`,
			`(?:ruff|flake8|mypy|pyright)[\w.]*/(?:extend[-_])?exclude\b`, `(?i:\bignore_(?:errors|outcome) ?= ?true|\bstrict ?= ?false)`),
	},
	{
		files: lazy.Compile(`(?:^|/)(?:(?:jest|vitest|playwright|cypress|karma)\.[\w.]+|\.mocharc[\w.]*|package\.json)$`),
		loosens: lazy.Compile(`\b(?:testPathIgnorePatterns|testIgnore|testNamePattern|excludeSpecPattern|grepInvert)\b`,
			`(?:^|\btest/|\bmocha/)["']?(?:exclude|ignore|grep)["']?[:/]`,
			`\b(?:passWithNoTests|dangerouslyIgnoreUnhandledErrors)"?: true`, `^eslintConfig/.*: \[?(?:"off"|0)`, `^"?eslintIgnore\b`),
	},
	{
		files:   lazy.Compile(`(?:^|/)(?:\.eslintrc[\w.]*|eslint\.config\.\w+|\.oxlintrc\.json|biome\.jsonc?|\.stylelintrc[\w.]*)$`),
		loosens: lazy.Compile(`["'\w]: \[?(?:["']?(?:off|warn)["']?|0)(?:[,\]]|$| \})`, `\b(?:ignores?|ignorePatterns)["']?[:/]`, `linter/"enabled": false`),
	},
	{
		files:    lazy.Compile(`(?:^|/)tsconfig[\w.-]*\.json$`),
		loosens:  lazy.Compile(`"(?:strict\w*|noImplicit\w+|noUnused\w+|noUnchecked\w+|checkJs)": false`, `"noCheck": true`),
		tightens: lazy.Compile(`"strict": true`),
	},
	{files: lazy.Compile(`(?:^|/)\.(?:eslint|stylelint)ignore$`), loosens: lazy.Compile(`^[^!]`)},
	{
		files:    lazy.Compile(`(?:^|/)\.golangci\.\w+$`),
		loosens:  lazy.Compile(`\b(?:disable|exclude[\w-]*|exclusions|skip-(?:dirs|files))(?:/|: \S)`, `\btests: false`, `\bissues-exit-code: 0`),
		tightens: lazy.Compile(`\benable/- \w+`),
	},
	{files: lazy.Compile(`(?:^|/)\.rubocop\w*\.yml$`), loosens: lazy.Compile(`\bEnabled: false`, `\bExclude(?:/|: \S)`)},
	{files: lazy.Compile(`(?:^|/)\.rspec$`), loosens: lazy.Compile(`^--(?:tag|exclude-pattern|example|pattern)\b`)},
	{files: lazy.Compile(`(?:^|/)Cargo\.toml$`), loosens: lazy.Compile(`(?:^|/)(?:autotests|doctest|test) = false`, `lints[\w.]*/.*"allow"`)},
	{
		files: lazy.Compile(`(?:^|/)pom\.xml$`),
		loosens: lazy.Compile(`<(?:skipTests|skipITs|maven\.test\.skip|maven\.test\.failure\.ignore|testFailureIgnore|(?:checkstyle|spotbugs|pmd)\.skip)>true`,
			`<exclude>(?:\*\*/.*|[\w.*]*|(?:com|org|io|net)/.*)(?:Test|IT)\w*[.*<]`, `<excludedGroups>`, `<failOn(?:Violation|Warning)>false`),
	},
	{
		files: lazy.Compile(`\.gradle(?:\.kts)?$`),
		loosens: lazy.Compile(`(?i:ignoreFailures) ?=? ?true`, `\b(?:abortOnError|allWarningsAsErrors) ?=? ?false`, `\bexclude(?:TestsMatching|Tags|Categories)\b`,
			`(?i:test)[/.](?:enabled ?= ?false|exclude\b|onlyIf\b)`),
	},
	{
		files:    lazy.Compile(`\.(?:csproj|props|editorconfig)$`),
		loosens:  lazy.Compile(`<NoWarn>`, `<(?:TreatWarningsAsErrors|IsTestProject)>false`, `<Compile Remove=".*Tests?\.cs"`, `\.severity ?= ?none`),
		tightens: lazy.Compile(`<TreatWarningsAsErrors>true`),
	},
	{files: lazy.Compile(`(?:^|/)phpunit[\w.]*\.xml[\w.]*$`), loosens: lazy.Compile(`<exclude>[^<]`, `groups/exclude/`)},
	{files: lazy.Compile(`(?:^|/)phpstan[\w.-]*\.neon[\w.]*$`), loosens: lazy.Compile(`\b(?:ignoreErrors|excludePaths)/`)},
	{
		files:   lazy.Compile(`^\.(?:github/workflows/.*|gitlab-ci)\.ya?ml$`),
		loosens: lazy.Compile(`\b(?:continue-on-error|allow_failure): true`, `\bif: (?:\$\{\{ )?false\b`),
	},
}

func settingsOf(path string) []setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s setting) bool { return !s.files.In(path) })
}

// loosenedSettings finds configuration that leaves out tests or turns off a linter's rules.
func loosenedSettings(patch Patch) []offence {
	// Settings move between files, and from one format to another.
	exceptions, added := wording{}, wording{}
	for _, f := range patch {
		for _, s := range settingsOf(f.Path) {
			before, _ := f.outlines()
			for _, e := range before {
				// In a file that gives way to another, we may not know an exception when we see one.
				if e.changed && (f.Deleted || s.loosens.In(e.full())) {
					exceptions.add(e.full())
				}
			}
			for _, line := range f.Added {
				added.add(line.Text)
			}
		}
	}
	var found []offence
	for _, f := range patch {
		// A long new file sets a tool up, and so asks more than before.
		const override = 10
		if f.Deleted || f.OldPath == "" && len(f.Added) > override || len(settingsOf(f.Path)) == 0 {
			continue
		}
		before, after := f.outlines()
		for _, s := range settingsOf(f.Path) {
			for _, e := range after {
				if e.changed && s.loosens.In(e.full()) && !exceptions.hasAll(e.Text) {
					found = append(found, offencef(f.Path, "line %d asks less of the code: `%s`", e.Number, strings.TrimSpace(e.Text)))
				}
			}
			for _, e := range before {
				if e.changed && s.tightens.In(e.full()) && !added.hasAll(e.Text) {
					found = append(found, offencef(f.Path, "`%s` is taken away", strings.TrimSpace(e.Text)))
				}
			}
		}
	}
	return found
}
