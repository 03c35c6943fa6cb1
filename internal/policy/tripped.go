package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
)

func (d *decider) stateLost() (pull.Blocker, bool) {
	return d.tripped(d.next.Guard), d.next.Guard.Code == pull.StateLost && d.next.Head.Accepted.IsZero()
}

// lastRoundStopped holds until the config changes, or for a suggestion until there is work that it did not cover.
func (d *decider) lastRoundStopped() (pull.Blocker, bool) {
	g := d.next.Guard
	more := len(g.Covers) > 0 && slices.ContainsFunc(d.workDue(), func(piece string) bool { return !slices.Contains(g.Covers, piece) })
	return d.tripped(g), g.Code == pull.StateLost || g.Code != "" && g.Config == d.configDigest() && !more
}

// tripped words a guard that is kept in the state.
func (d *decider) tripped(g state.Guard) pull.Blocker {
	const orResume = ", then comment `/autopilot resume`"
	remedies := map[pull.Code]string{
		pull.StateLost:     "Comment `/autopilot resume` to start counting afresh",
		pull.SetupFailed:   "Correct `setup` or `qa` in the config, or push a fix",
		pull.QAFailed:      "Push a fix, or give a hint with `/autopilot fix <instruction>`",
		pull.GateRefused:   "Read the patch in the job summary. If it is right, apply it, or comment `/autopilot allow " + task.JoinRules(g.Rules, " ") + "`",
		pull.AwaitingHuman: "Apply the suggested patch, or set `deliver: push`",
		pull.NeedsDecision: "Make the change by hand, or answer with `/autopilot fix <your decision>`",
		pull.Stalled:       "Say what to do with `/autopilot fix <instruction>`, or try again with `/autopilot resume`",
		pull.Oscillating:   "Settle which version is right" + orResume,
		pull.Budget:        "Raise `limits.roundBudget`, or try again with `/autopilot resume`",
		pull.AgentTimeout:  "Allow more time in `limits`, or try again with `/autopilot resume`",
		pull.PushRefused:   "Give the push credential what it lacks" + orResume,
	}
	b := pull.Blocker{Code: g.Code, Who: pull.Person, Reason: g.Reason, Next: remedies[g.Code], URL: g.URL}
	if g.Code == pull.Oscillating {
		b.Reason += d.overwritten()
	}
	return b
}

// liftGuard forgets what the last round ran into, since a person has changed
// the work. Only resume makes up for lost counters.
func (d *decider) liftGuard() {
	if d.next.Guard.Code != pull.StateLost {
		d.next.Guard = state.Guard{}
	}
}

// configDigest is kept with a tripped guard, since changing the config may be the remedy.
func (d *decider) configDigest() string { return digest(d.Repository.Config) }
