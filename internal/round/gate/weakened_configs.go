package gate

import (
	"path"
	"slices"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// linterConfig is where tools that can stand in for each other are set up: in files of their own, or in sections of a shared one.
type linterConfig struct{ files, section lazy.Regexp }

func named(names string) lazy.Regexp { return lazy.Compile(`(?:^|/)(?:` + names + `)$`) }

const rcFormat = `(?:\.(?:[cm]?[jt]s|jsonc?|ya?ml))?`

var linterConfigs = []linterConfig{
	{files: named(`\.golangci\.(?:ya?ml|toml|json)|staticcheck\.conf|\.?revive\.toml`)},
	{named(`(?:\.(?:es|ox)lintrc|eslint\.config|biome|tslint|\.jshintrc)` + rcFormat), lazy.Compile(`^\s*"eslintConfig":`)},
	{named(`(?:\.stylelintrc|stylelint\.config)` + rcFormat), lazy.Compile(`^\s*"stylelint": *\{`)},
	{files: named(`[tj]sconfig\.json|\.flowconfig`)},
	{named(`\.flake8|\.?ruff\.toml|\.?pylintrc`), lazy.Compile(`^\[(?:tool\.)?(?:flake8|ruff|pylint)(?:\.lint|\.main)?\]`)},
	{named(`\.?mypy\.ini|pyrightconfig\.json|ty\.toml`), lazy.Compile(`^\[(?:tool\.)?(?:mypy|(?:based)?pyright|ty)\]`)},
	{named(`\.?clippy\.toml`), lazy.Compile(`^\[(?:workspace\.)?lints\b`)},
	{files: named(`\.(?:rubocop|standard)\.yml`)},
	{files: named(`(?:phpstan|psalm)(?:\.dist)?\.(?:neon|xml)(?:\.dist)?`)},
	{files: named(`\.?phpcs\.xml(?:\.dist)?`)},
	{files: named(`(?:checkstyle|pmd)\.xml|detekt\.yml`)},
	{files: named(`\.globalconfig|stylecop\.json|[^/]*\.ruleset`)},
	{files: named(`\.shellcheckrc`)},
	{files: named(`\.yamllint` + rcFormat)},
	{files: named(`\.markdownlint(?:-cli2)?` + rcFormat)},
	{files: named(`\.hadolint\.ya?ml`)},
	{files: named(`\.swiftlint\.yml`)},
	{files: named(`\.clang-tidy`)},
}

var (
	sharedConfig = named(`pyproject\.toml|setup\.cfg|tox\.ini|package\.json|Cargo\.toml`)
	// frame is a line that a config has even if it sets nothing.
	frame = lazy.Compile(`^\W*(?:(?:module\.exports|export default|compilerOptions|rules|linters|parameters)\W*)?$`,
		`^\[[\w.]+\]$`, `^\W*(?:version|root|schema)"? ?[:=][^,]*,?$`)
)

func isLinterConfig(file string) bool {
	return slices.ContainsFunc(linterConfigs, func(c linterConfig) bool { return c.files.In(file) })
}

func setsSomething(text string) bool { return !remark.In(text) && !frame.In(text) }

func anySets(lines []Line) bool {
	return slices.ContainsFunc(lines, func(l Line) bool { return setsSomething(l.Text) })
}

// droppedConfigs finds linters and type checkers that lose their settings, and so fall back on their defaults or stop running.
func droppedConfigs(patch Patch) []offence {
	// A package that goes takes its settings along.
	gone := map[string]bool{}
	for _, f := range patch {
		if dir := path.Dir(f.Path); f.Deleted && dir != "." && manifestOf(f.Path) != nil {
			gone[dir] = true
		}
	}
	var found []offence
	for _, c := range linterConfigs {
		if slices.ContainsFunc(patch, c.isSetUpBy) {
			continue
		}
		for _, f := range patch {
			if how := c.lossIn(f); how != "" && !gone[path.Dir(f.OldPath)] {
				found = append(found, offencef(f.OldPath, "a linter or type checker loses its settings: %s", how))
			}
		}
	}
	return found
}

func (c linterConfig) isSetUpBy(f File) bool {
	return c.files.In(f.Path) && anySets(f.Added) || c.sectionIn(f.Path, f.Added) != ""
}

func (c linterConfig) sectionIn(file string, lines []Line) string {
	if sharedConfig.In(file) {
		if i := slices.IndexFunc(lines, func(l Line) bool { return c.section.In(l.Text) }); i >= 0 {
			return lines[i].Text
		}
	}
	return ""
}

func (c linterConfig) lossIn(f File) string {
	switch section := c.sectionIn(f.OldPath, f.Removed); {
	case section != "" && !c.losesOnlyAHeading(f):
		return "`" + section + "` is taken away"
	case !c.files.In(f.OldPath):
	case f.Deleted:
		return "the file is deleted"
	case !c.files.In(f.Path):
		return "the file is renamed to " + f.Path
	case f.isEmptied():
		return "the file is emptied"
	}
	return ""
}

// losesOnlyAHeading reports whether no setting goes or falls under another heading, and another of the tool's sections stays.
func (c linterConfig) losesOnlyAHeading(f File) bool {
	isSetting := func(l Line) bool { return setsSomething(l.Text) && !c.section.In(l.Text) }
	hasSection := func(part passage) bool {
		return slices.ContainsFunc(part.after, func(r row) bool { return c.section.In(r.Text) })
	}
	return !slices.ContainsFunc(f.Removed, isSetting) && slices.ContainsFunc(f.passages, hasSection) &&
		!slices.ContainsFunc(f.passages, f.strandsSettings)
}

// usualContext is how many lines a hunk shows below its last change. It has fewer only where the file ends.
const usualContext = 3

// strandsSettings reports whether a heading goes that has settings below it, or may have some out of sight.
func (f File) strandsSettings(part passage) bool {
	for i, r := range part.before {
		if !r.changed || !section.In(r.Text) {
			continue
		}
		below := part.before[i+1:]
		next := slices.IndexFunc(below, func(r row) bool { return !remark.In(r.Text) })
		if next >= 0 && !section.In(below[next].Text) || next < 0 && !f.whole && len(below) >= usualContext {
			return true
		}
	}
	return false
}

func (f File) isEmptied() bool {
	if len(f.passages) != 1 || !anySets(f.Removed) {
		return false
	}
	part := f.passages[0]
	below := f.Removed[len(f.Removed)-1].Number
	showsAll := f.whole || part.before[0].Number == 1 && len(part.before)-below < usualContext
	return showsAll && !slices.ContainsFunc(part.after, func(r row) bool { return setsSomething(r.Text) })
}
