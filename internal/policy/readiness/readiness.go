// Package readiness judges a pull request as it stands: what blocks it, and
// what could be done about that. Only a known good case passes. Whether we may
// do any of it is for policy to say. It is pure, and may import pull, task,
// config, state, reviewer, command and finding.
package readiness

import (
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

const (
	// poll is how often we look again at what changes without an event.
	poll = 10 * time.Minute
	// lastLook is how long we go on looking, once nothing changes.
	lastLook = 7 * 24 * time.Hour
)

// Case is what is judged.
type Case struct {
	*pull.Inquiry
	// Memory is what the state holds about the current head.
	Memory   state.Head
	Config   config.Config
	Bots     []reviewer.Bot
	Findings finding.Set
	Now      time.Time
}

// Judgement is what blocks, and the work that would clear it.
type Judgement struct {
	Blockers []pull.Blocker
	// Unreviewed names the bots that we stopped waiting for.
	Unreviewed []string

	// For a round:
	Open      []finding.Item
	Failed    []pull.Check
	MergeBase bool
	// MoreComing is set while a reviewer or CI may soon add to that work.
	MoreComing bool

	// For other machines:
	Summon []reviewer.Bot
	Rerun  []pull.RunID

	// To remember:
	Reported  []string // the checks that ran
	Passed    []string
	RedOnBase []string
}

// Due reports whether there is work for a round.
func (j Judgement) Due() bool { return len(j.Open) > 0 || len(j.Failed) > 0 || j.MergeBase }

// Judge applies every rule.
func Judge(c Case) Judgement {
	j := judge{Case: c}
	j.base()
	j.findings()
	if c.Memory.Accepted.IsZero() {
		j.reviewers()
	}
	j.unresolvedThreads()
	j.checks()
	j.approvals()
	if c.Memory.Accepted.IsZero() {
		j.finalReviewers()
	}
	return j.Judgement
}

type judge struct {
	Case
	Judgement
}

func (j *judge) block(b pull.Blocker) { j.Blockers = append(j.Blockers, b) }

// nextLook comes ever more rarely, and in the end never, for what has not changed since a time.
func (j *judge) nextLook(since time.Time, soonest time.Duration) time.Time {
	quiet := j.Now.Sub(since)
	if quiet > lastLook {
		return time.Time{}
	}
	return j.Now.Add(max(soonest, quiet/2))
}
