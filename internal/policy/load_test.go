package policy_test

import (
	"testing"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

func TestLoad(t *testing.T) {
	saved := state.State{Number: 7, Serial: 3}.Marker().String()
	tests := []struct {
		name    string
		arrange func(*world)
		serial  int
		lost    bool
	}{
		{"none yet", func(*world) {}, 0, false},
		{"ours", func(w *world) { w.comment(us, saved) }, 3, false},
		{"a writer's, from the command line", func(w *world) { w.comment("maintainer", saved) }, 3, false},
		{"not a stranger's", func(w *world) { w.comment("stranger", saved) }, 0, false},
		{"the oldest", func(w *world) {
			w.comment(us, saved)
			w.comment(us, state.State{Number: 7, Serial: 9}.Marker().String())
		}, 3, false},
		{"another pull request's", func(w *world) { w.comment(us, state.State{Number: 8}.Marker().String()) }, 0, true},
		{"damaged", func(w *world) { w.comment(us, saved[:40]+saved[44:]) }, 0, true},
		{"edited by an app", func(w *world) {
			w.comment(us, saved)
			w.Comments[0].Editor, w.Comments[0].Edited = pull.ParseActor("other[bot]"), w.now
		}, 0, true},
		{"deleted after a reply", due(func(w *world) { w.answers(task.Declined) }), 0, true},
		{"deleted after a commit", func(w *world) { w.Commits[0].Message = "Fix\n\nAutopilot-Round: #7" }, 0, true},
		{"not for another pull request's commit", func(w *world) { w.Commits[0].Message = "Fix\n\nAutopilot-Round: #71" }, 0, false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorld()
			tt.arrange(w)
			got := w.load(t)
			if lost := got.Guard.Code == pull.StateLost; got.Serial != tt.serial || lost != tt.lost {
				t.Errorf("got serial %d and lost %v, want %d and %v", got.Serial, lost, tt.serial, tt.lost)
			}
		})
	}
}

func (w *world) load(t *testing.T) state.State {
	t.Helper()
	w.Facts.Known = map[pull.Need]bool{}
	for {
		stored, err := policy.Load(w.Snapshot)
		if err != nil {
			t.Fatal(err)
		}
		if len(stored.Needs) == 0 {
			return stored.State
		}
		for _, need := range stored.Needs {
			w.Facts.Known[need] = w.yes[need]
		}
	}
}

func TestLostState(t *testing.T) {
	lose := func(w *world) { w.comment(us, "<!-- pr-autopilot:state v1 oops -->"); w.st = w.load(t) }
	tell(t, []story{
		{"it blocks even with nothing due", lose, "needs_human | state_lost:person | " + calling},
		{"an old resume does not clear it", func(w *world) { w.comment("maintainer", "/autopilot resume"); lose(w) },
			"needs_human | state_lost:person | " + calling},
		{"an old stop still holds", func(w *world) { w.comment("maintainer", "/autopilot stop"); lose(w) }, "untracked"},
		{"a new resume clears it", func(w *world) { lose(w); w.settle(); w.comment("maintainer", "/autopilot resume") },
			"ready | React Tell(ready maintainer)"},
	})
}
