package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

func TestSettled(t *testing.T) {
	tests := []struct {
		name   string
		change func(*world)
		want   bool
	}{
		{"nothing changed", func(*world) {}, true},
		{"our state comment appeared", func(w *world) { w.comment(us, w.st.Marker().String()) }, true},
		{"the deadline passed", func(w *world) { w.wait(3 * time.Hour) }, false},
		{"a comment", func(w *world) { w.comment("stranger", "Hi") }, false},
		{"a check", func(w *world) { w.check("test", pull.Passed) }, false},
		{"a thread was resolved", func(w *world) { w.lastThread().Resolved = true }, false},
		{"the base moved", func(w *world) { w.Base.Commit = older }, false},
		{"the config changed", func(w *world) { w.Repository.Config = "qa: make" }, false},
		{"a pause", func(w *world) { w.Run.Paused = true }, false},
		{"someone else wrote the status", func(w *world) { w.Status.State = pull.StatusSuccess }, false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorld()
			w.thread("stranger", "Hm.")
			w.check("test", pull.Pending)
			w.settle()
			tt.change(w)
			if got := policy.Settled(w.Snapshot, w.st, w.now); got != tt.want {
				t.Errorf("got %v, want %v", got, tt.want)
			}
		})
	}
}
