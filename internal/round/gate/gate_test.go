package gate_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

func creates(path, mode string, lines ...string) string {
	return fmt.Sprintf("diff --git a/%s b/%[1]s\nnew file mode %s\n--- /dev/null\n+++ b/%[1]s\n@@ -0,0 +1,%[3]d @@\n+%s\n",
		path, mode, len(lines), strings.Join(lines, "\n+"))
}

func adds(path string, lines ...string) string { return creates(path, "100644", lines...) }

func parse(t testing.TB, diff string) gate.Patch {
	t.Helper()
	patch, err := gate.Parse(diff)
	if err != nil {
		t.Fatal(err)
	}
	return patch
}

func broken(patch gate.Patch, allowed ...task.Rule) (found []string) {
	policy := gate.Policy{
		Gate:    config.Gate{ProtectedPaths: []string{"db/migrations/"}, AllowPaths: []string{".github/*.md"}, MaxFiles: 2, MaxLines: 4},
		Allowed: allowed, Secrets: &text.Secrets{},
	}
	policy.Secrets.Add("dummy-known-value")
	for _, v := range policy.Check(patch) {
		found = append(found, strings.TrimSpace(string(v.Rule)+" "+v.Path))
	}
	return found
}

func TestCheck(t *testing.T) {
	tests := []struct{ name, diff, want string }{
		{"an ordinary change", adds("src/github/a.go", "a"), ""},
		{"an action", adds(".github/actions/a/action.yml", "a"), "protected_path .github/actions/a/action.yml"},
		{"nested instructions in another case", adds("pkg/claude.md", "a"), "protected_path pkg/claude.md"},
		{"a configured directory", adds("db/migrations/1.sql", "a"), "protected_path db/migrations/1.sql"},
		{"a configured exception", adds(".github/SUPPORT.md", "a"), ""},
		{"a protected file moved away", "diff --git a/CODEOWNERS b/x\nsimilarity index 100%\nrename from CODEOWNERS\nrename to x\n", "protected_path CODEOWNERS"},
		{"a link", creates("a", "120000", "b"), "special_file a"},
		{"a link that is turned elsewhere", "diff --git a/a b/a\nindex 1111111..2222222 120000\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-b\n+c\n", "special_file a"},
		{"a submodule", creates("a", "160000", "Subproject commit 1"), "special_file a"},
		{"a nested .git", adds("a/.git/config", "a"), "special_file a/.git/config"},
		{"a .git by its name on Windows", adds("GIT~1/config", "a"), "special_file GIT~1/config"},
		{"too many files", adds("a", "1") + adds("b", "1") + adds("c", "1"), "too_large"},
		{"too many lines", adds("a", "1", "2", "3", "4", "5"), "too_large"},
		{"a marker", adds("a", ">>>>>>> base"), "conflict_markers a"},
		{"a heading and a prompt", adds("a.md", "Heading", "=======", ">>> 1 + 1", ""), ""},
		{"an empty row of a table", adds("a.md", "|||||||"), ""},
		{"a secret that only moves", edits("=== a\n-dummy-known-value\n=== b\n+dummy-known-value\n"), ""},
		{"a new key in an old armour", edits("=== a\n -----BEGIN " + "PRIVATE KEY-----\n-old\n+" + strings.Repeat("q7Rk2Zp9", 8) + "\n"), "secret a"},
		{"a secret", adds("a", "key = dummy-known-value"), "secret a"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			patch := parse(t, tt.diff)
			if got := strings.Join(broken(patch), ", "); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
			rule, _, _ := strings.Cut(tt.want, " ")
			if got := broken(patch, task.Rule(rule)); got != nil {
				t.Errorf("with %s waived, got %q", rule, got)
			}
		})
	}
}

func TestAMergeIsJudgedByLinesInNeitherParent(t *testing.T) {
	const head, base = "1\n2\n3\n", "4\n5\ndummy-known-value\n"
	if got := broken(gate.Patch{}.Resolved("a", head+base, head, base)); got != nil {
		t.Errorf("keeping both sides broke %q", got)
	}
	got := broken(gate.Patch{}.Resolved("a", head+"=======\n"+base, head, base), "conflict_markers")
	if diff := cmp.Diff([]string{"conflict_markers a"}, got); diff != "" {
		t.Errorf("a marker that the diff does not show, and that no waiver covers (-want +got):\n%s", diff)
	}
}

func TestTooMuchTestCodeIsRefusedUnread(t *testing.T) {
	lines := slices.Repeat([]string{strings.Repeat("a", 1023)}, 1025)
	for path, want := range map[string][]string{"a_test.go": {"test_weakened"}, "a.go": nil} {
		if diff := cmp.Diff(want, broken(parse(t, adds(path, lines...)), task.TooLarge)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestEveryRuleIsInTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../../docs/gate.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range task.Rules() {
		if !strings.Contains(string(page), "\n| `"+string(rule)+"` | ") {
			t.Errorf("the table has no row for %s", rule)
		}
	}
}

func TestAViolationQuotesNoSecret(t *testing.T) {
	policy := gate.Policy{Gate: config.Default().Gate, Secrets: &text.Secrets{}}
	policy.Secrets.Add("dummy-known-value")
	long := strings.Repeat("a", 60)
	got := policy.Check(parse(t, edits("=== a_test.go\n+\tt.Skip(\""+long+" dummy-known-value\")\n")))
	if len(got) != 2 || strings.Contains(fmt.Sprint(got), "dummy") {
		t.Errorf("got %q, want a skip and a secret, without any of its value", got)
	}
}

func TestIsTest(t *testing.T) {
	for path, want := range map[string]bool{
		"a/b_test.go": true, "a.spec.ts": true, "tests/data.json": true, "test_a.py": true, "src/ATest.java": true,
		"Latest.java": false, "contest/a.go": false,
	} {
		if got := gate.IsTest(path); got != want {
			t.Errorf("IsTest(%s) = %v", path, got)
		}
	}
}
