package policy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

// story arranges a world, and says what Decide makes of it, as
// "phase | code:who … | Step …".
type story struct {
	name    string
	arrange func(*world)
	want    string
}

func tell(t *testing.T, stories []story) {
	t.Helper()
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			w := newWorld()
			s.arrange(w)
			plan := w.decide()
			if diff := cmp.Diff(s.want, gist(plan)); diff != "" {
				t.Errorf("plan (-want +got):\n%s\nblockers: %+v", diff, plan.Blockers)
			}
			for _, b := range plan.Blockers {
				if b.Who == pull.Machine && b.Until.IsZero() {
					t.Errorf("%s waits on a machine with no deadline", b.Code)
				}
				if b.Reason == "" && !b.Code.IsGuard() && b.Code != pull.ModelUnavailable || b.Who == pull.Person && b.Next == "" {
					t.Errorf("%s lacks a reason or a next step: %+v", b.Code, b)
				}
			}
		})
	}
}

func gist(plan policy.Plan) string {
	var blockers, steps []string
	for _, b := range plan.Blockers {
		blockers = append(blockers, fmt.Sprintf("%s:%s", b.Code, b.Who))
	}
	for _, step := range plan.Steps {
		name := strings.TrimPrefix(fmt.Sprintf("%T", step), "policy.")
		if t, ok := step.(policy.Tell); ok {
			name = fmt.Sprintf("Tell(%s %s)", t.Occasion, strings.Join(t.People, ","))
		}
		steps = append(steps, name)
	}
	parts := []string{string(plan.Phase), strings.Join(blockers, " "), strings.Join(steps, " ")}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " | ")
}

const (
	justReady = "ready | Tell(ready maintainer)"
	calling   = "Tell(needs-human maintainer)"
	fixing    = "working | threads_open:autopilot | RunRound"
)
