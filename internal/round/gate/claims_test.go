package gate_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

func TestJudge(t *testing.T) {
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	facts := gate.Facts{
		Patch: parse(t, "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -10,3 +10,3 @@\n x\n-old\n+new\n y\n"),
		Files: map[string]string{"b": "1\n2"},
		Revisions: []task.Revision{
			{Commit: "cccccccc", Parents: []pull.Commit{"bbbbbbbb"}, Time: noon.Add(time.Hour)},
			{Commit: "bbbbbbbb", Parents: []pull.Commit{"aaaaaaaa"}, Time: noon.Add(-time.Hour)},
			{Commit: "aaaaaaaa"},
		},
	}
	at := func(path string, line int) []pull.Location { return []pull.Location{{Path: path, Line: line}} }
	finding := task.Item{Finding: &pull.Finding{At: at("a", 10)[0], Commit: "bbbbbbb"}}
	rebased := task.Item{Finding: &pull.Finding{Commit: "dddddddd", Raised: noon}}
	check, conflict := task.Item{Failure: &task.Failure{}}, task.Item{Conflict: &task.Conflict{}}
	type verdict = task.Verdict

	tests := []struct {
		name    string
		item    task.Item
		claim   verdict
		want    verdict
		problem string
	}{
		{"fixed keeps the evidence that is in a hunk", finding, verdict{Outcome: task.Fixed, Evidence: append(at("b", 1), at("a", 11)...)}, verdict{Evidence: at("a", 11)}, ""},
		{"fixed where the finding is", finding, verdict{Outcome: task.Fixed}, verdict{Evidence: at("a", 10)}, ""},
		{"fixed in a whole file", check, verdict{Outcome: task.Fixed, Evidence: at("a", 0)}, verdict{Evidence: at("a", 11)}, ""},
		{"fixed outside the patch", finding, verdict{Outcome: task.Fixed, Evidence: at("a", 13)}, verdict{}, "the changes are at a:11"},
		{"declined at the last line", finding, verdict{Outcome: task.Declined, Evidence: at("b", 2), Test: "true"}, verdict{Evidence: at("b", 2)}, ""},
		{"declined past the end", finding, verdict{Outcome: task.Declined, Evidence: at("b", 3)}, verdict{}, "b:3, which does not exist"},
		{"declined with no evidence", finding, verdict{Outcome: task.Declined}, verdict{}, "cites no lines"},
		{"a check needs none", check, verdict{Outcome: task.Declined}, verdict{}, ""},
		{"already fixed later", finding, verdict{Outcome: task.AlreadyFixed, Commit: "ccccccc"}, verdict{Commit: "cccccccc"}, ""},
		{"already fixed earlier", finding, verdict{Outcome: task.AlreadyFixed, Commit: "aaaaaaa"}, verdict{}, "not newer"},
		{"already fixed elsewhere", finding, verdict{Outcome: task.AlreadyFixed, Commit: "eeeeeee"}, verdict{}, "not one of"},
		{"already fixed since a rebase", rebased, verdict{Outcome: task.AlreadyFixed, Commit: "ccccccc"}, verdict{Commit: "cccccccc"}, ""},
		{"already fixed before a rebase", rebased, verdict{Outcome: task.AlreadyFixed, Commit: "bbbbbbb"}, verdict{}, "not newer"},
		{"a red check is not already fixed", check, verdict{Outcome: task.AlreadyFixed}, verdict{}, "newest commit"},
		{"a conflict cannot be declined", conflict, verdict{Outcome: task.Declined}, verdict{}, "fixed or ask"},
		{"an unknown outcome", finding, verdict{Outcome: "done"}, verdict{}, "the outcomes are"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tt.item.ID, tt.claim.Explanation = "X", "Because."
			got, problems := facts.Judge([]task.Item{tt.item}, []gate.Claim{{ID: "X", Verdict: tt.claim}})
			want := map[string]verdict{}
			if tt.problem == "" {
				tt.want.Outcome, tt.want.Explanation = tt.claim.Outcome, "Because."
				want["X"] = tt.want
			}
			if diff := cmp.Diff(want, got); diff != "" || !strings.Contains(strings.Join(problems, ""), tt.problem) {
				t.Errorf("problems %q, want %q; verdicts (-want +got):\n%s", problems, tt.problem, diff)
			}
		})
	}
}

func TestEveryItemNeedsExactlyOneVerdict(t *testing.T) {
	_, got := gate.Facts{}.Judge([]task.Item{{ID: "F1"}, {ID: "F2"}}, []gate.Claim{{ID: "F1"}, {ID: "F1"}, {ID: "F9"}})
	want := []string{`There is no item "F9".`, "F1 needs exactly one verdict, and has 2.", "F2 needs exactly one verdict, and has 0."}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
