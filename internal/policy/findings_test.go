package policy_test

import (
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

const addressed = "\n\n✅ Addressed in commit abcdef1"

func TestAnObjectionToAWithdrawalComesWithTheFinding(t *testing.T) {
	w := newWorld()
	w.thread(rabbit, major+addressed)
	w.reply("maintainer", "No, this is still broken.")
	remarks := w.due()[0].Remarks
	if len(remarks) != 2 || !strings.Contains(remarks[0].Text, "The name is not quoted") {
		t.Errorf("the agent is shown %+v", remarks)
	}
}

func TestFindings(t *testing.T) {
	argues := func(times int) func(*world) {
		return func(w *world) {
			w.cfg.Resolve = config.ResolveNone
			w.review("maintainer", pull.Approved, head, "")
			w.thread(rabbit, minor)
			for range times {
				w.settle()
				w.reply(rabbit, "However, the issue remains.")
			}
		}
	}
	tell(t, []story{
		{"nothing open is ready", func(*world) {}, justReady},
		{"a bot's thread starts a round", func(w *world) { w.thread(rabbit, minor) }, fixing},
		{"a writer's thread starts a round", func(w *world) { w.thread("maintainer", "Quote this.") }, fixing},
		{"a stranger's thread does not", func(w *world) { w.thread("stranger", "Quote this.") }, justReady},
		{"nor a person with a bot's name", func(w *world) { w.thread("coderabbitai", minor) }, justReady},
		{"nor an unknown bot", func(w *world) { w.thread("other[bot]", minor) }, justReady},
		{"nor a deleted account", func(w *world) { w.thread("", "Quote this.") }, justReady},
		{"nor a bot's reply to a stranger", func(w *world) { w.thread("stranger", "Say it."); w.reply(rabbit, major) }, justReady},
		{"a stranger's thread blocks where the rules say so", func(w *world) {
			w.Rules.ResolvedThreads = true
			w.thread("stranger", "Quote this.")
		}, "needs_human | awaiting_human:person | " + calling},
		{"a resolved thread is done", func(w *world) { w.thread(rabbit, major); w.lastThread().Resolved = true }, justReady},
		{"an outdated thread counts", func(w *world) { w.thread(rabbit, major); w.lastThread().Outdated = true }, fixing},
		{"unless the config says not", func(w *world) {
			w.cfg.Readiness.CountOutdatedThreads = false
			w.thread(rabbit, major)
			w.lastThread().Outdated = true
		}, justReady},
		{"a stranger cannot forge our answer", func(w *world) {
			w.thread(rabbit, major)
			w.reply("stranger", state.ReplyMarker(state.Answer{Finding: pull.FindingID(w.lastThread().Comments[0].ID)}).String())
		}, fixing},
		{"a declined minor finding is resolved", func(w *world) { w.thread(rabbit, minor); w.answers(task.Declined) }, "ready"},
		{"a declined serious one goes to a person", func(w *world) { w.thread(rabbit, major); w.answers(task.Declined) },
			"needs_human | awaiting_human:person"},
		{"a person's thread is theirs to resolve", func(w *world) { w.thread("maintainer", "Why?"); w.answers(task.Declined) },
			"needs_human | awaiting_human:person"},
		{"a thread that a person reopens is not resolved again", func(w *world) {
			w.thread(rabbit, minor)
			w.answers(task.Declined)
			w.lastThread().Resolved = false
		}, "needs_human | awaiting_human:person | " + calling},
		{"an acknowledgement reopens nothing", func(w *world) {
			w.thread("maintainer", "Why?")
			w.answers(task.Declined)
			w.reply("maintainer", "Thanks!")
		}, "needs_human | awaiting_human:person"},
		{"an objection does", func(w *world) {
			w.thread("maintainer", "Why?")
			w.answers(task.Declined)
			w.reply("maintainer", "No, an empty name still breaks it.")
		}, fixing},
		{"a question waits for a decision", func(w *world) { w.thread(rabbit, minor); w.answers(task.Ask) }, "needs_human | needs_decision:person"},
		{"any answer to it starts a round", func(w *world) { w.thread(rabbit, minor); w.answers(task.Ask); w.reply("maintainer", "ok") }, fixing},
		{"a repost costs no model", func(w *world) { w.thread(rabbit, minor); w.answers(task.Declined); w.thread(rabbit, minor) },
			"working | threads_open:autopilot | Reply Resolve"},
		{"a nit in round 3 costs no model", func(w *world) { w.st.Ledger.Used = 2; w.thread(rabbit, nit) },
			"working | threads_open:autopilot | Reply Resolve"},
		{"a nit in round 2 does", func(w *world) { w.st.Ledger.Used = 1; w.thread(rabbit, nit) }, fixing},
		{"after an approval only what blocks is fixed", func(w *world) { w.review("maintainer", pull.Approved, head, ""); w.thread(rabbit, minor) },
			"working | threads_open:autopilot | Reply Resolve"},
		{"a bot that argues with a rule is answered again", argues(1), "working | threads_open:autopilot | Reply"},
		{"and then left to a person", argues(2), "needs_human | awaiting_human:person"},
		{"thanks for a withdrawal raise nothing", func(w *world) { w.thread(rabbit, major+addressed); w.reply("maintainer", "Thanks!") }, justReady},
		{"a request for changes in a review's body", func(w *world) { w.review("maintainer", pull.RequestedChanges, head, "Add a test.") },
			"working | changes_requested:autopilot threads_open:autopilot | RunRound"},
		{"once answered it is the reviewer's", func(w *world) {
			w.review("maintainer", pull.RequestedChanges, head, "Add a test.")
			w.answers(task.AlreadyFixed)
		}, "needs_human | awaiting_human:person"},
	})
}
