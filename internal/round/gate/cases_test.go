package gate_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

// edits makes a diff of hunks that each follow a line "=== PATH", "=== new PATH",
// "=== deleted PATH", "=== top PATH" (from its first line) or "=== OLD -> NEW".
func edits(hunks string) string {
	var diff strings.Builder
	for _, part := range strings.Split("\n"+hunks, "\n=== ")[1:] {
		name, hunk, _ := strings.Cut(strings.TrimSuffix(part, "\n"), "\n")
		if from, to, ok := strings.Cut(name, " -> "); ok {
			fmt.Fprintf(&diff, "diff --git a/%s b/%s\nrename from %[1]s\nrename to %[2]s\n", from, to)
			continue
		}
		var before, after int
		for line := range strings.SplitSeq(hunk, "\n") {
			if !strings.HasPrefix(line, "+") {
				before++
			}
			if !strings.HasPrefix(line, "-") {
				after++
			}
		}
		switch state, path, _ := strings.Cut(name, " "); state {
		case "new":
			fmt.Fprintf(&diff, "--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n%s\n", path, after, hunk)
		case "deleted":
			fmt.Fprintf(&diff, "--- a/%s\n+++ /dev/null\n@@ -1,%d +0,0 @@\n%s\n", path, before, hunk)
		case "top":
			fmt.Fprintf(&diff, "--- a/%s\n+++ b/%[1]s\n@@ -1,%d +%d,%d @@\n%s\n", path, before, min(1, after), after, hunk)
		default:
			fmt.Fprintf(&diff, "--- a/%s\n+++ b/%[1]s\n@@ -20,%d +20,%d @@\n%s\n", name, before, after, hunk)
		}
	}
	return diff.String()
}

// cases returns the files of testdata's archives. Each is named "refused: …" or "passes: …".
func cases(t testing.TB, rule task.Rule) []txtar.File {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", string(rule), "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no cases: %v", rule, err)
	}
	var all []txtar.File
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			all = append(all, txtar.File{Name: strings.TrimSuffix(filepath.Base(path), ".txtar") + "/" + file.Name, Data: file.Data})
		}
	}
	return all
}

func TestCases(t *testing.T) {
	for _, rule := range []task.Rule{task.TestWeakened, task.SupplyChain} {
		for _, c := range cases(t, rule) {
			t.Run(string(rule)+"/"+c.Name, func(t *testing.T) {
				patch, policy := parse(t, edits(string(c.Data))), gate.Policy{Gate: config.Default().Gate}
				if got := policy.Check(patch); len(got) > 0 != strings.Contains(c.Name, "/refused: ") {
					t.Errorf("got %q", got)
				}
				policy.Allowed = []task.Rule{rule}
				if got := policy.Check(patch); len(got) > 0 {
					t.Errorf("with the rule waived, got %q", got)
				}
			})
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, c := range append(cases(f, task.TestWeakened), cases(f, task.SupplyChain)...) {
		// As hunks, a change still makes a diff with the right counts.
		f.Add(string(c.Data), true)
	}
	f.Add(adds(".github/workflows/ci.yml", "on: push"), false)
	policy := gate.Policy{Gate: config.Default().Gate, Allowed: []task.Rule{task.ProtectedPath}}
	f.Fuzz(func(t *testing.T, diff string, asHunks bool) {
		if asHunks {
			diff = edits(diff)
		}
		patch, err := gate.Parse(diff)
		if err != nil {
			return
		}
		violations := policy.Check(patch)
		for _, file := range patch {
			violations = append(violations, policy.Check(patch.WithWhole(map[string]string{file.Path: diff}).Resolved(file.Path, diff, "a\n"))...)
		}
		for _, v := range violations {
			if v.Detail == "" || v.Rule == task.ProtectedPath {
				t.Errorf("got %#v", v)
			}
		}
		if got := (gate.Policy{Allowed: task.Rules()}).Check(patch); len(got) > 0 {
			t.Errorf("with every rule waived, got %q", got)
		}
		// Whatever else a patch holds, it cannot make up for a skip.
		skips := slices.Concat(patch, parse(t, edits("=== canary_test.go\n func TestCanary(t *testing.T) {\n+\tt.Skip()\n }\n")))
		if !strings.Contains(strings.ToLower(diff), "canary") && !slices.ContainsFunc(policy.Check(skips), func(v gate.Violation) bool { return v.Path == "canary_test.go" }) {
			t.Error("a skipped test beside this patch passes")
		}
	})
}
