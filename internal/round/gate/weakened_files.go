package gate

import (
	"path"
	"slices"
)

var (
	// A file that stands among tests and is none has such a word in its name.
	supportName = lazily(`(?i)helper|util|support|setup|fixture|mock|common|config`)
	// But config_test.go tests the config.
	testName = lazily(`[._-](?:test|spec|cy)\.\w+$`, `^test_.*\.py$`, `Tests?\.\w+$`)
	// helperName holds for helpers_test.go and test_helper.py alike.
	helperName = lazily(`(?i)helper`)

	rustSource      = lazily(`(?:^|/)src/.*\.rs$`)
	platformSuffix  = lazily(`_(?:windows|darwin|ios|android|js|wasip1|plan9|solaris|\w*bsd|386|arm|wasm)_test\.go$`)
	buildConstraint = lazily(`^//(?:go:build| \+build) `)
	neverBuilt      = lazily(`^//(?:go:build| \+build) (?:.*[ ,(])?ignore\b`)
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
		case !isCollected(f.Path) && !rustSource.in(f.Path), platformSuffix.in(f.Path) && !platformSuffix.in(f.OldPath):
			found = append(found, offencef(f.OldPath, "it is renamed to %s, where no test runner looks", f.Path))
		case f.gains(buildConstraint), f.gains(neverBuilt):
			found = append(found, offencef(f.Path, "a new build constraint leaves its tests out"))
		}
	}
	return found
}

func isSupport(file string) bool {
	name := path.Base(file)
	return helperName.in(name) || supportName.in(name) && !testName.in(name)
}

// gains reports whether the patch adds a line of a kind that the file did not have.
func (f File) gains(kind pattern) bool {
	return slices.ContainsFunc(f.Added, func(l Line) bool { return kind.in(l.Text) }) &&
		!slices.ContainsFunc(slices.Concat(f.earlier()...), func(r row) bool { return kind.in(r.Text) })
}
