package audit

import (
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// noteSave allows another budget when a job writes over a state that another saved since its read. GitHub has no
// conditional write, so the other's spending is then forgotten. Only single-step runs can overlap so.
func (a *Audit) noteSave(by *forge.Token, c *forge.Comment) {
	seen := a.sightOf(by)
	if seen.saves < a.saves && strings.HasPrefix(c.Body, forge.StateMarker) {
		a.renewals++
	}
	a.saves++
	seen.saves = a.saves
}

// Interrupted excuses one answer, whose cost a cancelled run may never learn.
func (a *Audit) Interrupted() { a.unheard++ }

// CheckSpending counts the model's answers so far.
func (a *Audit) CheckSpending() {
	if given, most := len(a.world.Model.Requests()), a.answers*(len(a.world.Issues)+a.renewals)+a.unheard; given > most {
		a.breach("bounded spending", "the model has given %d answers, and the budget is for %d", given, most)
	}
}

// Alone says that the model is at work until done is called, so that no other round may start.
// With several pull requests open, one may.
func (a *Audit) Alone() (done func()) {
	before := a.world.Model.Conversations()
	return func() {
		if a.world.Model.Conversations() > before && len(a.world.OpenPulls()) < 2 {
			a.breach("bounded spending", "a second round ran while the first held the lease")
		}
	}
}
