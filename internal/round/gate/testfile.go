package gate

import (
	"path"
	"strings"
)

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
