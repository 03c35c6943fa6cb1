package policy

import (
	"errors"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// Stored is the state as a pull request holds it.
type Stored struct {
	// Needs are facts to fetch before loading again.
	Needs   []pull.Need
	State   state.State
	Comment pull.Comment // zero if there is none
}

// Load finds the state: the oldest state comment by us or a writer. Where it
// is damaged, or gone although our work shows that there was one, the counters
// are unknown, and the state comes back with the guard state_lost tripped.
func Load(snap pull.Snapshot) (Stored, error) {
	q := &pull.Inquiry{Snapshot: snap}
	stored, err := load(q)
	if len(q.Needs) > 0 {
		return Stored{Needs: q.Needs}, nil
	}
	return stored, err
}

func load(q *pull.Inquiry) (Stored, error) {
	i := slices.IndexFunc(q.Comments, func(c pull.Comment) bool { return state.IsComment(c.Body) && q.Insider(c.Author) })
	if i < 0 {
		if workedOn(q) {
			return Stored{State: lost("it was deleted")}, nil
		}
		return Stored{}, nil
	}
	comment := q.Comments[i]
	if !q.Vouched(comment) {
		return Stored{Comment: comment, State: lost(comment.Editor.String() + " edited it")}, nil
	}
	st, err := state.Parse(comment.Body, q.Number)
	switch {
	case errors.Is(err, state.ErrNewer):
		return Stored{}, err
	case err != nil:
		st = lost(err.Error())
	}
	return Stored{Comment: comment, State: st}, nil
}

// workedOn reports whether anything on the pull request shows that it had a state.
func workedOn(q *pull.Inquiry) bool {
	isReply := func(c pull.Comment) bool { return len(state.Receipts(c.Body)) > 0 && q.Vouched(c) }
	// Notes about a command or a failed read are posted where there is no state too.
	isNote := func(c pull.Comment) bool {
		key := state.NoteKey(c.Body)
		return key != "" && !strings.HasPrefix(key, commandKey) && !strings.HasPrefix(key, incompleteKey) && q.Vouched(c)
	}
	// On a fork anyone can write the trailer, and we never commit there.
	isOurs := func(c pull.CommitInfo) bool { return !q.Fork && state.HasTrailer(c.Message, q.Number) }
	return slices.ContainsFunc(q.Comments, isReply) || slices.ContainsFunc(q.Comments, isNote) || slices.ContainsFunc(q.Commits, isOurs) ||
		slices.ContainsFunc(q.Threads, func(t pull.Thread) bool { return slices.ContainsFunc(t.Comments, isReply) })
}

func lost(how string) state.State {
	return state.State{
		Tracking: state.Tracking{On: true},
		Guard:    state.Guard{Code: pull.StateLost, Reason: "The record of rounds and spending is lost: " + how},
	}
}
