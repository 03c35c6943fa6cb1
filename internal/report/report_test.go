package report_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	commit = pull.Commit("3f9c2e1b7a4d5c6e8f90123456789abcdef01234")
	site   = "https://github.com/acme/widgets"
)

func TestGolden(t *testing.T) {
	noon := time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	repo := pull.Repository{Name: "acme/widgets", URL: site}
	snap := pull.Snapshot{Repository: repo, Number: 412, URL: site + "/pull/412", Title: "Greet @everyone"}
	passed := task.QA{Command: "make test", Passed: true}
	rounds := []state.Round{
		{Number: 1, Ending: state.Pushed, Commit: commit, Summary: "Quote the name", QA: passed, CostUSD: 0.31, URL: site + "/actions/runs/1",
			Tally: map[task.Outcome]int{task.Fixed: 2, task.Declined: 1}},
		{Ending: state.Pushed, Commit: "9d01c44aaaa", Summary: "Merge main into greet", Merged: true, QA: passed},
		{Number: 2, Ending: state.Ending(pull.QAFailed), CostUSD: 0.58, Problem: "`make test` still fails after 3 tries", URL: site + "/actions/runs/3"},
	}
	stuck := policy.Plan{
		Phase: pull.NeedsHuman,
		Blockers: []pull.Blocker{
			{Code: pull.QAFailed, Who: pull.Person, Reason: "`make test` still fails after 3 tries", Next: "Push a fix", URL: site + "/actions/runs/3"},
			{Code: pull.ThreadsOpen, Who: pull.Autopilot, Reason: "1 finding is not answered yet"},
			{Code: pull.ChecksPending, Who: pull.Machine, Reason: "Waiting for `e2e`", Next: "The autopilot goes on when it ends"},
		},
		Next: state.State{
			Ledger: state.Ledger{Rounds: rounds, SpentUSD: 0.89}, Wait: state.Wait{Since: noon},
			Guard: state.Guard{Code: pull.QAFailed, Output: "--- FAIL: TestGreet\n    got \"Helo\""},
		},
	}
	ready := policy.Plan{Phase: pull.Ready, Unreviewed: []string{"CodeRabbit"},
		Next: state.State{Head: state.Head{Commit: commit}, Ledger: state.Ledger{Rounds: rounds[:1]}}}
	held := policy.Plan{Phase: pull.Held, Next: state.State{Hold: state.Hold{By: "maintainer", Until: noon, Reason: "after the release"}}}
	answer := func(o task.Outcome, said string, qa task.QA) state.Answer {
		return state.Answer{Finding: "PRRC_1", Commit: commit, QA: qa, Escalate: o == task.Declined, Verdict: task.Verdict{
			Outcome: o, Explanation: said, Commit: "9d01c44aaaa", Evidence: []pull.Location{{Path: "cmd/say hello.sh", Line: 3}},
		}}
	}
	inBody := finding.Item{URL: site + "/pull/412#pullrequestreview-1", Finding: pull.Finding{
		Author: pull.ParseActor("coderabbitai[bot]"), At: pull.Location{Path: "greet.sh", Line: 9},
		Remarks: []pull.Remark{{Text: "**Quote the name.**\n\nIt is split."}},
	}}

	for name, got := range map[string]text.Safe{
		"state-needs-human": report.StateComment(stuck),
		"state-ready":       report.StateComment(ready),
		"state-held":        report.StateComment(held),
		"reply-fixed":       report.Reply(repo, answer(task.Fixed, "The name is quoted, so one with a space stays whole.", passed)),
		"reply-unverified":  report.Reply(repo, answer(task.Fixed, "It pins `@types/node`, as @maintainer asked. Fixes #1", task.QA{Command: "npm test"})),
		"reply-declined":    report.Reply(repo, answer(task.Declined, "The caller checks for an empty name.", passed)),
		"reply-already":     report.Reply(repo, answer(task.AlreadyFixed, "It has been quoted since.", passed)),
		"reply-ask":         report.Reply(repo, answer(task.Ask, "What should an empty name do?\n\n- fail\n- greet the world", passed)),
		"reply-threadless": report.ReplyAll(repo, policy.ReplyAll{
			Findings: []finding.Item{inBody}, Answers: []state.Answer{answer(task.Fixed, "It is quoted.", passed)},
		}),
		"note-ready": report.Note(snap, ready, policy.Tell{Key: "ready-1-0", Occasion: policy.OnReady, People: []string{"maintainer"}}, ""),
		"note-nudge": report.Note(snap, stuck, policy.Tell{Key: "nudge-1", Occasion: policy.OnNudge, People: []string{"maintainer"}},
			"Ask in the channel about {repo}#{number}, {title}."),
		"summary": report.Summary(report.Visit{
			Number: 412, URL: snap.URL, Plan: stuck, Did: []string{"run a round"}, BlockedHosts: []string{"cdn.example.com"},
			Patch: "--- a/greet.sh\n+++ b/greet.sh\n@@ -1 +1 @@\n-echo Helo\n+echo Hello\n",
		}),
	} {
		t.Run(name, func(t *testing.T) {
			// The packed state differs with the compressor, and the state package tests it.
			body := regexp.MustCompile(`state v1 ".*" -->`).ReplaceAllString(got.String(), "state v1 … -->") + "\n"
			file := filepath.Join("testdata", name+".md")
			if *update {
				if err := os.WriteFile(file, []byte(body), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(file)
			if diff := cmp.Diff(string(want), body); err != nil || diff != "" {
				t.Errorf("%s (-want +got):\n%s%v", file, diff, err)
			}
		})
	}
}

func TestStatusOf(t *testing.T) {
	plan := func(number int, phase pull.Phase, blockers ...pull.Blocker) policy.Plan {
		return policy.Plan{Phase: phase, Blockers: blockers, Next: state.State{Number: number}}
	}
	waiting := plan(2, pull.Waiting, pull.Blocker{Code: pull.ChecksPending, Reason: "Waiting for `🚀 e2e`"})
	tests := []struct {
		name  string
		plans []policy.Plan
		want  pull.Status
	}{
		{"ready", []policy.Plan{plan(1, pull.Ready)}, pull.Status{State: "success", Description: "Ready to merge"}},
		{"untracked", []policy.Plan{plan(1, pull.Untracked)}, pull.Status{State: "success", Description: "Not tracked"}},
		{"the top blocker, as GitHub takes it", []policy.Plan{waiting}, pull.Status{State: "pending", Description: "checks_pending: Waiting for e2e"}},
		{"a person is needed", []policy.Plan{plan(1, pull.NeedsHuman, pull.Blocker{Code: pull.Stalled, Reason: "No answer"})},
			pull.Status{State: "failure", Description: "stalled: No answer"}},
		{"the worst of a shared head", []policy.Plan{plan(1, pull.Ready), waiting, plan(3, pull.Untracked)},
			pull.Status{State: "pending", Description: "#2: checks_pending: Waiting for e2e"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if diff := cmp.Diff(tt.want, report.StatusOf(tt.plans...).Value()); diff != "" {
				t.Errorf("status (-want +got):\n%s", diff)
			}
		})
	}
}

func TestALongReasonLeavesRoomForTheNextTry(t *testing.T) {
	next := time.Date(2027, 1, 4, 12, 30, 0, 0, time.UTC)
	got := report.Retrying(pull.Blocker{Code: pull.CannotRun, Reason: strings.Repeat("@a ", 200), Until: next}).Value().Description
	if utf8.RuneCountInString(got) > 140 || !state.RetryTime(got).Equal(next) {
		t.Errorf("got %q", got)
	}
}
