package hub

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func TestPace(t *testing.T) {
	creating := func(n int) operation { return operation{resource: graphQL, write: true, creations: n} }
	tests := []struct {
		name     string
		earlier  operation
		times    int
		pause    time.Duration
		last     operation
		wantWait time.Duration
	}{
		{"80 comments fit in a minute", creating(1), 79, 0, creating(1), 0},
		{"the 81st waits", creating(1), 80, 0, creating(1), time.Minute},
		{"a batch counts each", creating(50), 1, 10 * time.Second, creating(31), 50 * time.Second},
		{"a batch of 81 never fits", creating(0), 0, 0, creating(81), time.Minute},
		{"the 501st of an hour waits", creating(50), 10, time.Minute, creating(1), 50 * time.Minute},
		{"reading goes on", creating(80), 1, 0, operation{resource: graphQL}, 0},
		{"a REST write counts 5 of 900", operation{resource: core, write: true}, 180, 0, operation{resource: core}, time.Minute},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			repo, err := forge.New(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			h, account := &Hub{Repo: repo, recent: map[*forge.Account][]paced{}}, repo.Account(forge.ActionsBot)
			for range tt.times {
				h.admit(account, tt.earlier)
				h.Advance(tt.pause)
			}
			if wait := h.admit(account, tt.last); wait != tt.wantWait {
				t.Errorf("the wait is %s, want %s", wait, tt.wantWait)
			}
		})
	}
}
