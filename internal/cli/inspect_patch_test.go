package cli

import (
	"strings"
	"testing"
)

func TestInspectPatch(t *testing.T) {
	const skips = "--- a/a_test.go\n+++ b/a_test.go\n@@ -1,0 +2 @@\n+\tt.SkipNow()\n"
	tests := []struct {
		name, flag, diff string
		code             int
		out, errOut      string
	}{
		{"a patch that passes", "--json", strings.Replace(skips, "SkipNow", "Parallel", 1), 0, `"violations": []`, ""},
		{"one that breaks a rule", "--json", skips, 1, `"rule": "test_weakened",` + "\n      " + `"path": "a_test.go"`, ""},
		{"a waiver", "--allow=test_weakened", skips, 0, `"violations": []`, ""},
		{"an unknown rule", "--allow=tests", skips, 1, "", `--allow cannot be "tests"; use one of: protected_path, `},
		{"no diff", "--json", "Dear diary\n", 1, "", "-: this is no unified diff"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var out, errOut strings.Builder
			code := Main(t.Context(), Process{Args: []string{"inspect", "patch", tt.flag, "-"}, In: strings.NewReader(tt.diff), Out: &out, ErrOut: &errOut})
			says := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
			if code != tt.code || !says(out.String(), tt.out) || !says(errOut.String(), tt.errOut) {
				t.Errorf("exit code %d, with output %q and errors %q", code, out.String(), errOut.String())
			}
		})
	}
}
