// Package policy decides what is due on a pull request. It is pure: the same
// snapshot, state, config and time give the same plan. It may import pull,
// task, text, config, state, reviewer and its own children.
//
// Start at decide.go. A pull request goes on in work.go, and an issue in issue.go.
package policy

import (
	"reflect"
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// Plan is a decision.
type Plan struct {
	// Needs are facts to fetch before deciding again. While there are any, the rest is empty.
	Needs []pull.Need

	Phase    pull.Phase
	Blockers []pull.Blocker
	// Unreviewed names the bots that we stopped waiting for.
	Unreviewed []string

	Next  state.State
	Write Write
	Steps []Step
}

// Write says what to store before the steps are taken.
type Write int

// What to store.
const (
	// WriteAll stores Next in the state comment, and sets the status.
	WriteAll Write = iota
	// WriteStatus leaves the comment alone: there is none to keep, or too little is known.
	WriteStatus
	// WriteNothing is for when another run is at work, or the steps are stored already.
	WriteNothing
)

// After adds the steps of an earlier plan whose state may have been saved, but which was not carried out.
// Most are planned again from what is there to read. These are not, since the state alone says that they are done.
func (p Plan) After(untaken Plan, s pull.Snapshot) Plan {
	for _, step := range untaken.Steps {
		var owed bool
		switch step := step.(type) {
		case React:
			owed = true
		case Tell:
			_, posted := findNote(&pull.Inquiry{Snapshot: s}, step.Key)
			owed = step.Occasion == OnBadCommand && !posted
		case Notify:
			owed = p.Phase == untaken.Phase
		}
		if owed && !slices.ContainsFunc(p.Steps, func(planned Step) bool { return reflect.DeepEqual(planned, step) }) {
			p.Steps = append([]Step{step}, p.Steps...)
		}
	}
	return p
}
