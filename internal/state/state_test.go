package state_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

var noon = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

// full sets every field that format v1 has.
func full() state.State {
	qa := task.QA{Command: "make test", Passed: true}
	return state.State{
		Number: 7, Serial: 4, Writer: "h",
		Tracking:    state.Tracking{On: true, By: "maintainer", At: noon},
		LastCommand: state.Mark{Comment: "IC_1", At: noon},
		Hold:        state.Hold{By: "maintainer", Until: noon, Reason: "a release --> @everyone"},
		Consent:     state.Consent{Given: true, By: "maintainer", At: noon, Base: "dev", Label: "ship-it"},
		Allowed:     []task.Rule{task.TooLarge},
		Head: state.Head{
			Commit: "aaa", Seen: noon, Pushed: noon, OthersPushed: noon, ByPerson: true,
			Checks: []string{"test"}, Expected: []string{"lint"}, RedOnBase: []string{"e2e"},
			Summons: map[string]state.Request{"codex": {At: noon, Refusal: "no"}},
			Reruns:  map[pull.RunID]state.Request{51725241954: {At: noon, Newest: 51725241999}},
			RedBase: state.Sighting{Commit: "ddd", Seen: noon}, Merge: state.Request{At: noon}, Enqueued: true,
			DueSince: noon, UnknownSince: noon, Accepted: noon,
		},
		Ledger: state.Ledger{
			Rounds: []state.Round{{
				Number: 1, Ending: state.Pushed, At: noon, From: "bbb", Commit: "aaa", Tree: "ttt", Summary: "Fix it", Problem: "None", Merged: true,
				Checks: []string{"test"}, QA: qa, Tally: map[task.Outcome]int{task.Fixed: 2}, CostUSD: 0.5, URL: "https://example.test/run",
			}},
			Total: 1, Used: 1, Resumed: 1, Repairs: map[string]int{"test": 1}, SpentUSD: 2, ForgivenUSD: 1, Day: "2027-01-04", DayUSD: 0.5,
		},
		Lease: state.Lease{Holder: "h", Run: 9, Until: noon},
		Answers: []state.Answer{{
			Finding: "PRRC_1", Commit: "aaa", QA: qa, Earlier: "https://example.test/1", Escalate: true, Resolve: true, Unpushed: true, Posted: noon,
			Verdict: task.Verdict{Outcome: task.Fixed, Explanation: "Done.", Evidence: []pull.Location{{Path: "a.go", Line: 3}}, Commit: "ccc", Test: "go test"},
		}},
		Review: state.Review{Commit: "aaa", Posted: noon, Assessment: task.Assessment{
			Score: 4, Summary: "Nearly", Question: "Is it meant?",
			Problems: []task.Problem{{At: pull.Location{Path: "a.go", Line: 3}, Severity: pull.Low, Text: "A typo"}},
		}},
		Delegation: state.Delegation{From: "bbb", Asked: state.Request{At: noon}, Rework: map[pull.FindingID]string{"PRRC_1": "Still wrong"}},
		Issue: state.Issue{
			Labelled: noon, Question: "Which one?", Asked: noon, Flagged: true, Opening: state.Request{At: noon}, Pull: 8,
			Draft: state.Draft{Branch: "fix/issue-7", Base: "dev", Description: "Adds it", Test: "go test"},
		},
		Guard: state.Guard{
			Code: pull.QAFailed, Reason: "It fails", Output: "FAIL", URL: "https://example.test/run", Config: "c0",
			Rules: []task.Rule{task.TooLarge}, Covers: []string{"0a1b2c3d"},
		},
		Backoff: state.Backoff{Code: pull.CannotRun, Reason: "No key", Attempts: 2, Until: noon},
		Told:    []string{"ready-1-0"}, Notified: []string{"ready-1-0"}, Wait: state.Wait{Codes: "qa_failed", Since: noon},
		Phase: pull.NeedsHuman,
		Blockers: []pull.Blocker{{
			Code: pull.QAFailed, Who: pull.Person, Reason: "It fails", Next: "Push a fix", URL: "https://example.test", People: []string{"author"}, Until: noon,
		}},
		Status: pull.Status{State: pull.StatusFailure, Description: "qa_failed"}, Fingerprint: "f0", WakeAt: noon,
	}
}

// The file is a stored format. It is never written again: if this fails, the code needs a migration.
func TestFormatV1Opens(t *testing.T) {
	body, err := os.ReadFile("testdata/v1.md")
	if err != nil {
		t.Fatal(err)
	}
	got, err := state.Parse(string(body), 7)
	if diff := cmp.Diff(full(), got); err != nil || diff != "" {
		t.Errorf("state (-want +got):\n%s%v", diff, err)
	}
}

func TestRoundTrip(t *testing.T) {
	marker := full().Marker().String()
	got, err := state.Parse(marker+"\nvisible text -->", 7)
	if diff := cmp.Diff(full(), got); err != nil || diff != "" {
		t.Errorf("state (-want +got):\n%s%v", diff, err)
	}
	if strings.Contains(marker, "@") || strings.Count(marker, "-->") != 1 {
		t.Errorf("quoted text shows in %s", marker)
	}
}

func TestANewerFormatIsNotTakenForDamage(t *testing.T) {
	if _, err := state.Parse(`<!-- pr-autopilot:state v2 {} -->`, 7); !errors.Is(err, state.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestMarkers(t *testing.T) {
	const reply = `<!-- pr-autopilot:reply v1 [{"finding":"PRRC_1","outcome":"declined","escalate":true}] -->`
	want := []state.Receipt{{Finding: "PRRC_1", Outcome: task.Declined, Escalate: true}}
	written := state.ReplyMarker(state.Answer{Finding: "PRRC_1", Verdict: task.Verdict{Outcome: task.Declined}, Escalate: true})
	for _, body := range []string{reply, written.String()} {
		if diff := cmp.Diff(want, state.Receipts(body+"\nDeclined.")); diff != "" {
			t.Errorf("receipts (-want +got):\n%s", diff)
		}
	}
	if got := state.Receipts("> " + reply); got != nil {
		t.Errorf("a quoted marker gave %v", got)
	}
	for _, body := range []string{`<!-- pr-autopilot:note v1 {"key":"ready-1-0"} -->`, state.NoteMarker("ready-1-0").String()} {
		if got := state.NoteKey(body); got != "ready-1-0" {
			t.Errorf("%s gave the key %q", body, got)
		}
	}
}

func TestLedgerKeepsItsTotalsAsHistoryIsDropped(t *testing.T) {
	var l state.Ledger
	for range 50 {
		l.Open(state.Round{At: noon, CostUSD: 5}, true)
		l.Settle(0.5, noon)
	}
	tomorrow := noon.Add(24 * time.Hour)
	l.Open(state.Round{At: noon, CostUSD: 5}, true)
	l.Settle(1, tomorrow)
	got := []float64{float64(len(l.Rounds)), float64(l.Total), l.SpentUSD, l.SpentOn(tomorrow)}
	if diff := cmp.Diff([]float64{20, 51, 26, 1}, got); diff != "" {
		t.Errorf("rows, rounds, spent, spent today (-want +got):\n%s", diff)
	}
}

func TestTheNameOfACheckIsNoNextTry(t *testing.T) {
	if got := state.RetryTime("checks_pending: Waiting for" + state.RetrySuffix(noon)); !got.IsZero() {
		t.Errorf("got %v", got)
	}
}
