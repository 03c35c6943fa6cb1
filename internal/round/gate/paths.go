package gate

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const testDataGlob = "**/{testdata,fixtures,__fixtures__}/**"

// notOurs is code that a project holds but does not test or lint.
var notOurs = []string{testDataGlob, "**/{vendor,node_modules,third_party}/**"}

var testGlobs = []string{
	"**/{test,tests,spec,specs,__tests__,__snapshots__,testdata,fixtures,e2e}/**", "**/*.tests/**",
	"**/*{_test,-test,.test,_spec,.spec}.*", "**/{test_*,test-*,test.*,tests.*,conftest.py}",
}

// IsTest reports whether a path is, by its language's convention, a test or a test's data.
func IsTest(file string) bool {
	// Case matters here, or Latest.java would be one.
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return matches(testGlobs, file) || strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests")
}

// isCollected reports whether a test runner looks for tests in a file.
func isCollected(file string) bool {
	lang := languageOf(file)
	return lang != nil && lang.collected.In(file) && !matches(notOurs, file)
}

// without drops the files that lie within the globs, both before the patch and after it.
func (p Patch) without(globs ...string) Patch {
	return slices.DeleteFunc(slices.Clone(p), func(f File) bool {
		return all(f.Paths(), func(file string) bool { return matches(globs, file) })
	})
}

// matches takes a directory for all that is in it, and ignores case as some file systems do.
func matches(globs []string, file string) bool {
	file = strings.ToLower(file)
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.ToLower(strings.Trim(strings.TrimPrefix(glob, "./"), "/"))
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}
