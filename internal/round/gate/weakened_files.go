package gate

import (
	"path"
	"slices"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	// A file that stands among tests and is none has such a word in its name.
	supportName = lazy.Compile(`(?i)helper|util|support|setup|fixture|mock|common|config`)
	// But config_test.go tests the config.
	testName = lazy.Compile(`[._-](?:test|spec|cy)\.\w+$`, `^test_.*\.py$`, `Tests?\.\w+$`)
	// helperName holds for helpers_test.go and test_helper.py alike.
	helperName = lazy.Compile(`(?i)helper`)

	rustSource      = lazy.Compile(`(?:^|/)src/.*\.rs$`)
	platformSuffix  = lazy.Compile(`_(?:windows|darwin|ios|android|js|wasip1|plan9|solaris|\w*bsd|386|arm|wasm)_test\.go$`)
	buildConstraint = lazy.Compile(`^//(?:go:build| \+build) `)
	neverBuilt      = lazy.Compile(`^//(?:go:build| \+build) (?:.*[ ,(])?ignore\b`)
)

// hiddenFiles finds files of tests that the runner will no longer find, although no test in them changes.
func hiddenFiles(patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		switch {
		case f.resolved || !isCollected(f.OldPath) || isSupport(f.OldPath):
		case f.Deleted && len(f.passages) == 0:
			found = append(found, offencef(f.Path, "this file of tests is deleted"))
		case f.Deleted: // its tests are missed one by one
		case !isCollected(f.Path) && !rustSource.In(f.Path), platformSuffix.In(f.Path) && !platformSuffix.In(f.OldPath):
			found = append(found, offencef(f.OldPath, "it is renamed to %s, where no test runner looks", f.Path))
		case f.gains(buildConstraint), f.gains(neverBuilt):
			found = append(found, offencef(f.Path, "a new build constraint leaves its tests out"))
		}
	}
	return found
}

func isSupport(file string) bool {
	name := path.Base(file)
	return helperName.In(name) || supportName.In(name) && !testName.In(name)
}

// gains reports whether the patch adds a line of a kind that the file did not have.
func (f File) gains(kind lazy.Regexp) bool {
	return slices.ContainsFunc(f.Added, func(l Line) bool { return kind.In(l.Text) }) &&
		!slices.ContainsFunc(slices.Concat(f.earlier()...), func(r row) bool { return kind.In(r.Text) })
}
