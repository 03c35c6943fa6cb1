package pull_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/pull"
)

func codesIn(t *testing.T, file, after, pattern string) []pull.Code {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(data), after)
	var codes []pull.Code
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(rest, -1) {
		codes = append(codes, pull.Code(match[1]))
	}
	return slices.Sorted(slices.Values(codes))
}

func TestEveryCodeIsRankedAndDocumented(t *testing.T) {
	declared := codesIn(t, "code.go", "type Code", `Code = "(\w+)"`)
	if diff := cmp.Diff(declared, slices.Sorted(slices.Values(pull.Codes()))); diff != "" {
		t.Errorf("Codes (-declared +listed):\n%s", diff)
	}
	documented := codesIn(t, "../../docs/blockers.md", "## Codes", "(?m)^\\| `(\\w+)` \\| [^|]+ \\| [^|]+ \\| [^|]+ \\|$")
	if diff := cmp.Diff(declared, documented); diff != "" {
		t.Errorf("docs/blockers.md (-declared +documented):\n%s", diff)
	}
	guards := slices.DeleteFunc(declared, func(c pull.Code) bool { return !c.IsGuard() })
	if diff := cmp.Diff(guards, codesIn(t, "../../docs/blockers.md", "## Codes", "(?m)^\\| `(\\w+)` \\| person \\(guard\\)")); diff != "" {
		t.Errorf("guards in docs/blockers.md (-declared +documented):\n%s", diff)
	}
}

func TestEveryCodeIsExpectedByAScenario(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/scenarios/*/*.txtar")
	expected := map[pull.Code]bool{}
	for _, file := range files {
		story, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range regexp.MustCompile(`(?m)^expect (?:blockers?|status|state-comment) .*`).FindAll(story, -1) {
			for _, word := range regexp.MustCompile(`\w+`).FindAll(line, -1) {
				expected[pull.Code(word)] = true
			}
		}
	}
	for _, code := range pull.Codes() {
		if !expected[code] {
			t.Errorf("no scenario expects %s as a blocker, in the status or in the state comment", code)
		}
	}
}
