package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

func (w *world) unlabelled() { w.Labels, w.Labelings = nil, nil }

func (w *world) command(line string) { w.comment("maintainer", "/autopilot "+line) }

func TestTracking(t *testing.T) {
	filter := func(f config.Track) func(*world) { return func(w *world) { w.unlabelled(); w.cfg.Track = f } }
	tell(t, []story{
		{"no label", (*world).unlabelled, "untracked"},
		{"a label from someone who cannot write", func(w *world) { w.unlabelled(); w.label("stranger", true) }, "untracked"},
		{"a writer takes the label off", func(w *world) { w.settle(); w.label("author", false) }, "untracked"},
		{"someone else does", func(w *world) { w.settle(); w.label("stranger", false) }, "ready"},
		{"a person's dispatch", func(w *world) { w.unlabelled(); w.Run.Dispatcher = pull.Actor{Login: "author"} }, "ready | Tell(ready author)"},
		{"every filter matches", filter(config.Track{Authors: []string{"Author"}, BranchPrefixes: []string{"feat"}}), "ready | Tell(ready author)"},
		{"one filter does not", filter(config.Track{Authors: []string{"author"}, Labels: []string{"deps"}}), "untracked"},
		{"a stop outlasts a filter", func(w *world) { filter(config.Track{Authors: []string{"author"}})(w); w.command("stop"); w.settle() }, "untracked"},
		{"a broken config tracks nothing new", func(w *world) { w.unlabelled(); w.Run.ConfigError = "line 1" }, "untracked"},
		{"closed", func(w *world) { w.settle(); w.Lifecycle = pull.WasClosed }, "closed"},
		{"merged", func(w *world) { w.settle(); w.Lifecycle, w.Run.Webhook = pull.WasMerged, true }, "merged | Notify"},
	})
}

func TestCommands(t *testing.T) {
	const rejected = "ready | React Tell(command maintainer)"
	tell(t, []story{
		{"track", func(w *world) { w.unlabelled(); w.command("track") }, "ready | React Tell(ready maintainer)"},
		{"stop, though the label stays", func(w *world) { w.command("stop") }, "untracked | React"},
		{"labelling again after stop", func(w *world) { w.command("stop"); w.settle(); w.label("maintainer", true) }, justReady},
		{"hold", due(func(w *world) { w.command("hold") }), "held | React"},
		{"a hold expires", due(func(w *world) { w.command("hold 30m for the release"); w.settle(); w.wait(30 * time.Minute) }), fixing},
		{"within a week at most", due(func(w *world) { w.command("hold 90d"); w.settle(); w.wait(7 * 24 * time.Hour) }), fixing},
		{"unhold", due(func(w *world) { w.command("hold"); w.settle(); w.command("unhold") }), "working | threads_open:autopilot | React RunRound"},
		{"resume clears a guard", due(func(w *world) { w.stops(task.QAFailed); w.command("resume") }), "working | threads_open:autopilot | React RunRound"},
		{"and grants rounds and money", due(func(w *world) { w.st.Ledger.Used, w.st.Ledger.SpentUSD = 5, 20; w.command("resume") }),
			"working | threads_open:autopilot | React RunRound"},
		{"but only once", due(func(w *world) { w.command("resume"); w.stops(task.QAFailed) }), stoppedBy(pull.QAFailed)},
		{"even if its comment is deleted", due(func(w *world) {
			w.command("resume")
			w.command("status")
			w.stops(task.QAFailed)
			w.Comments = w.Comments[:1]
		}),
			stoppedBy(pull.QAFailed)},
		{"allow clears the gate", due(func(w *world) { w.stops(task.GateRefused); w.command("allow too_large") }),
			"working | threads_open:autopilot | React RunRound"},
		{"but only by a rule's name", func(w *world) { w.settle(); w.command("allow everything") }, rejected},
		{"fix is a finding", func(w *world) { w.command("fix handle an empty name") }, "working | threads_open:autopilot | React RunRound"},
		{"accept waives findings, reviewers and guards", due(func(w *world) { w.lists("greptile"); w.stops(task.QAFailed); w.command("accept") }),
			"ready | React Tell(ready maintainer)"},
		{"never a check", func(w *world) { w.check("test", pull.Pending); w.settle(); w.command("accept") }, "waiting | checks_pending:machine | React"},
		{"nor an approval", func(w *world) { w.Rules.Approvals = 1; w.settle(); w.command("accept") }, "needs_human | approval_missing:person | React"},
		{"nor what a writer asks later", func(w *world) { w.settle(); w.command("accept"); w.settle(); w.thread("author", "Quote this.") }, fixing},
		{"nor the next head", func(w *world) {
			w.lists("greptile")
			w.settle()
			w.command("accept")
			w.settle()
			w.push(newHead, false)
			w.check("test", pull.Passed)
		}, "waiting | review_missing:machine | Summon"},
		{"nor a head that came after it", func(w *world) { w.settle(); w.command("accept"); w.push(newHead, false); w.check("test", pull.Passed) }, rejected},
		{"status tries again at once", due(func(w *world) { w.stops(task.ModelUnavailable); w.command("status") }),
			"working | threads_open:autopilot | React RunRound"},
		{"an unknown command is explained", func(w *world) { w.settle(); w.command("dance") }, rejected},
		{"so is a hold without a unit", func(w *world) { w.settle(); w.command("hold 5") }, rejected},
		{"a stranger is ignored", func(w *world) { w.comment("stranger", "/autopilot stop") }, justReady},
		{"an edited comment is ignored", func(w *world) { w.command("stop"); w.Comments[0].Edited = w.now }, justReady},
		{"only the first line counts", func(w *world) { w.comment("maintainer", "Try this:\n/autopilot stop") }, justReady},
	})
}
