package policy

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// Fingerprint digests what a decision depends on. It uses only what an outline
// holds, and leaves out the state comment and the status, which are written after it.
func Fingerprint(s pull.Snapshot) string {
	var facts []string
	add := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	add("pull %v %v %v %v %v %v", s.Lifecycle, s.Draft, s.Queued, s.Mergeable == pull.Conflicting, s.Decision, s.Description.Edited.Unix())
	add("refs %q %q", s.Head, s.Base)
	add("labelled %d", s.Labelled)
	add("setting %v %q", s.Run.Paused, s.Repository.Config)
	if s.Issue != nil {
		add("issue %q %v", s.Title, s.Issue.Assignees)
		for _, p := range s.Issue.Pulls {
			add("mention %d %s %v", p.Number, p.Lifecycle, p.Closes)
		}
	}
	for _, number := range s.Siblings {
		add("sibling %d %v", number, number == s.QueuedSibling)
	}
	for _, label := range s.Labels {
		add("label %q", label)
	}
	for _, c := range s.Checks {
		add("check %d %q %s %d %v", c.ID, c.Name, c.State, c.Started.Unix(), !c.LeftOut.IsZero())
	}
	for _, r := range s.Reviews {
		add("review %s %s %d", r.ID, r.Opinion, r.Changed().Unix())
	}
	for _, t := range s.Threads {
		add("thread %s %v", t.ID, t.Resolved)
	}
	for _, c := range s.Comments {
		if !state.IsComment(c.Body) {
			add("comment %s %d", c.ID, c.Changed().Unix())
		}
	}
	slices.Sort(facts) // GitHub promises no order
	return digest(strings.Join(facts, "\n"))
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return fmt.Sprintf("%x", sum[:12])
}

// Settled reports whether the state's last conclusion still stands, so that there is nothing to decide.
func Settled(s pull.Snapshot, st state.State, now time.Time) bool {
	return len(s.Gaps) == 0 && s.Run.Dispatcher.Login == "" && !s.Run.Retried &&
		(st.WakeAt.IsZero() || now.Before(st.WakeAt)) &&
		(s.Issue != nil || s.Lifecycle != pull.StillOpen || s.Status == st.Status) &&
		st.Fingerprint == Fingerprint(s)
}

// Standing is the plan that a state last concluded with.
func Standing(st state.State) Plan {
	return Plan{Phase: st.Phase, Blockers: st.Blockers, Unreviewed: st.Unreviewed, Next: st}
}
