package gate

import (
	"slices"

	"github.com/org/pr-autopilot/internal/task"
)

// testWeakened refuses a patch that makes checks pass by asking less of the code.
func testWeakened(p Policy, patch Patch) []Violation {
	patch = slices.DeleteFunc(slices.Clone(patch), func(f File) bool { return matches(notOurs, f.Path) })
	tests := readTestChanges(patch)
	return p.onePerFile(task.TestWeakened, slices.Concat(
		hiddenFiles(patch), tests.removed(), tests.skipped(), tests.dropped(),
		narrowedCommands(patch), loosenedSettings(patch), silencedLint(patch),
	))
}

// notOurs is code that a project holds but does not test or lint.
var notOurs = []string{"**/{vendor,node_modules,third_party,testdata,fixtures,__fixtures__}/**"}

func isCollected(path string) bool {
	lang := languageOf(path)
	return lang != nil && lang.collected.in(path) && !matches(notOurs, path)
}

var (
	buildConstraint = lazily(`^//(?:go:build| \+build) `)
	// support is the name of a file that stands among tests and is none.
	support = lazily(`(?i)(?:helper|util|support|setup|fixture|mock|common|config)[^/]*$`)
)

// hiddenFiles finds files of tests that the runner will no longer find, although no test in them changes.
func hiddenFiles(patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		constrains := func(line Line) bool { return buildConstraint.in(line.Text) }
		switch {
		case f.resolved || !isCollected(f.OldPath) || support.in(f.OldPath):
		case f.Deleted && len(f.passages) == 0:
			found = append(found, offence{f.Path, "this file of tests is deleted"})
		case f.Deleted:
		case !isCollected(f.Path) && languageOf(f.Path) != &rust:
			found = append(found, offencef(f.OldPath, "it is renamed to %s, where no test runner looks", f.Path))
		case slices.ContainsFunc(f.Added, constrains) && !slices.ContainsFunc(f.earlier(), func(rows []row) bool {
			return slices.ContainsFunc(rows, func(r row) bool { return constrains(r.Line) })
		}):
			found = append(found, offence{f.Path, "a new build constraint leaves its tests out"})
		}
	}
	return found
}
