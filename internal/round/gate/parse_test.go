package gate_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/round/gate"
)

func TestParse(t *testing.T) {
	const (
		hunk = "@@ -1 +1 @@\n-old\n+new\n"
		git  = "diff --git a/src/x b/src/x\nindex 1111111..2222222 100644\n--- a/src/x\n+++ b/src/x\n" + hunk
	)
	diffs := map[string]string{
		"git's":                  git,
		"with CRLF and a BOM":    "\ufeff" + strings.ReplaceAll(git, "\n", "\r\n"),
		"of a file with CRLF":    strings.Replace(git, "new\n", "new\r\n", 1),
		"without prefixes":       strings.NewReplacer("a/", "", "b/", "").Replace(git),
		"in a mail":              "From 1111111 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Renew\n\n---\n src/x | 2 +-\n\n" + git + "-- \n2.43.0\n",
		"plain, with prefixes":   "--- a/src/x\n+++ b/src/x\n" + hunk,
		"plain, of two folders":  "diff -ru /tmp/old/src/x /tmp/new/src/x\n--- /tmp/old/src/x\t2026-01-02 03:04:05\n+++ /tmp/new/src/x\t2026-01-02 03:04:06\n" + hunk,
		"plain, against a spare": "--- ./src/x.orig\n+++ ./src/x\n" + hunk,
	}
	for name, diff := range diffs {
		t.Run(name, func(t *testing.T) {
			var got []any
			for _, f := range parse(t, diff) {
				got = append(got, f.Paths(), f.Removed, f.Added)
			}
			want := []any{[]string{"src/x"}, []gate.Line{{Number: 1, Text: "old"}}, []gate.Line{{Number: 1, Text: "new"}}}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("paths, removed and added (-want +got):\n%s", diff)
			}
		})
	}
}

func TestParseRefuses(t *testing.T) {
	for diff, want := range map[string]string{
		"Dear diary\n":                        "no unified diff",
		"--- a/x\n+++ b/x\n@@ -1,5 +1,5 @@\n": "read the patch",
		adds(strings.Repeat("a", 5000), "b"):  "longer than 4096",
	} {
		if _, err := gate.Parse(diff); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) fails with %v, want %q", diff, err, want)
		}
	}
}
