package gate_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/gate"
)

func TestWorkflowInvalid(t *testing.T) {
	const (
		path = ".github/workflows/ci.yml"
		// The key "colour" was wrong before the patch.
		start = "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n"
		end   = "    colour: red\n    steps:\n      - run: make\n"
	)
	inserts := func(line string) gate.Patch {
		patch := parse(t, "--- a/"+path+"\n+++ b/"+path+"\n@@ -4,0 +5 @@\n+"+line+"\n")
		if diff := cmp.Diff([]string{path}, patch.NeedsWhole()); diff != "" {
			t.Errorf("NeedsWhole (-want +got):\n%s", diff)
		}
		return patch.WithWhole(map[string]string{path: start + line + "\n" + end})
	}
	tests := []struct {
		name  string
		patch gate.Patch
		want  string
	}{
		{"an old problem that moves down", inserts("    timeout-minutes: 5"), ""},
		{"a new problem", inserts("    needs: build"), `workflow_invalid: ` + path + `: line 3: job "test" needs job "build"`},
		{"a new file", parse(t, adds(path, strings.Split(start+end, "\n")...)), `workflow_invalid: ` + path + `: line 5: unexpected key "colour"`},
		{"a problem that a merge inherits", gate.Patch{}.Resolved(path, start+end, start, start+end), ""},
		{"a file that is not there whole", parse(t, edits("=== "+path+"\n+    timeout-minutes: 5\n")), ""},
	}
	policy := gate.Policy{Gate: config.Default().Gate}
	policy.AllowPaths = []string{".github/workflows"}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got := policy.Check(tt.patch)
			if len(got) != min(1, len(tt.want)) || len(got) == 1 && !strings.HasPrefix(got[0].String(), tt.want) {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestAWholeManifestShowsTheSection(t *testing.T) {
	patch := parse(t, "--- a/package.json\n+++ b/package.json\n@@ -2,0 +3 @@\n+    \"tea\": \"beta\"\n")
	for section, want := range map[string][]string{"dependencies": {"supply_chain package.json"}, "scripts": nil} {
		whole := patch.WithWhole(map[string]string{"package.json": "{\n  \"" + section + "\": {\n    \"tea\": \"beta\"\n  }\n}\n"})
		if diff := cmp.Diff(want, broken(whole)); diff != "" {
			t.Errorf("under %s (-want +got):\n%s", section, diff)
		}
	}
}
