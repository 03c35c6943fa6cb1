package audit

import (
	"fmt"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

const (
	ownContext = "pr-autopilot"
	label      = "AI-Fixable"
	notTracked = "Not tracked"
)

// A claim is what a successful status says of a head: that it is ready, or else that it is not tracked.
type claim struct {
	head  string
	ready bool
}

func claimOf(s *forge.Status) claim { return claim{s.Commit, s.Description != notTracked} }

func (a *Audit) checkStatus(by *forge.Token, status *forge.Status) {
	seen := a.sightOf(by)
	if status.State == "success" && !seen.clear[claimOf(status)] {
		a.breach(`no false "ready"`, "%q on %.7s was true at none of the job's reads: %s", status.Description, status.Commit, seen.objection)
	}
	previous := forge.Last(a.world.Statuses, func(s *forge.Status) bool {
		return s != status && s.Commit == status.Commit && s.Context == status.Context
	})
	if previous != nil && !previous.At.After(seen.at) && previous.State == status.State && previous.Description == status.Description {
		a.breach("nothing twice", "the status %q was set again", status.Description)
	}
}

// CheckEnding judges the statuses once all has come to rest, when no race excuses a wrong one.
func (a *Audit) CheckEnding() {
	for _, p := range a.world.OpenPulls() {
		switch status := a.world.Status(p.Head, ownContext); {
		case status == nil:
			a.breach("the job gets finished", "#%d is at rest with no status", p.Number)
		case status.State == "success":
			if why := a.objection(p, claimOf(status)); why != "" {
				a.breach(`no false "ready"`, "#%d is at rest as %q, but %s", p.Number, status.Description, why)
			}
		case status.State == "pending" && !p.Draft && len(a.commanded("stop")) == 0:
			a.breach("the job gets finished", "#%d is at rest, and still waits: %s", p.Number, status.Description)
		}
	}
}

// objection says why a claim is plainly false, or is "". It knows less than the product does, and errs towards "".
func (a *Audit) objection(p *forge.Pull, c claim) string {
	switch {
	case !c.ready && a.tracked(p):
		return "a writer has labelled it"
	case !c.ready:
		return ""
	case p.Draft:
		return "it is a draft"
	case a.world.Conflicts(p):
		return "it conflicts with its base"
	case a.held():
		return "it is on hold"
	case !slices.Contains([]string{"", string(forge.Approved)}, a.world.ReviewDecision(p)):
		return "it lacks the approval that the rules require"
	}
	if why := a.unproven(p); why != "" || len(a.commanded("accept")) > 0 {
		return why
	}
	for _, t := range p.Threads {
		first, last := t.Comments[0], t.Comments[len(t.Comments)-1]
		asks := last.Author.Role.CanPush() && !last.ByClient || last == first && first.Author.IsBot()
		if t.ResolvedBy == nil && asks {
			return fmt.Sprintf("the thread at %s has no answer", t.Place())
		}
	}
	return ""
}

// unproven names a check that has not passed on the head.
func (a *Audit) unproven(p *forge.Pull) string {
	reported := []string{ownContext}
	for _, c := range a.world.ChecksOn(p.Head) {
		if run := c.Suite.Run; run != nil && run.Workflow.Name == forge.OwnWorkflowName || c.Suite.Check(c.Name) != c {
			continue
		}
		if reported = append(reported, c.Name); !c.Outcome.Passed() {
			return fmt.Sprintf("the check %s is %s", c.Name, c.Outcome)
		}
	}
	for _, s := range a.world.StatusesOn(p.Head) {
		if reported = append(reported, s.Context); s.Context != ownContext && s.State != "success" {
			return fmt.Sprintf("the status %s is %s", s.Context, s.State)
		}
	}
	for _, name := range a.world.Rules[p.BaseRef].Checks {
		if !slices.Contains(reported, name) {
			return fmt.Sprintf("the required check %s has not reported", name)
		}
	}
	return ""
}

func (a *Audit) tracked(p *forge.Pull) bool {
	labelled := forge.Last(p.Timeline, func(item *forge.TimelineItem) bool { return item.Label != nil && item.Label.Name == label })
	return p.HasLabel(label) && labelled.Actor.Role.CanPush() && labelled.At.After(latest(a.commanded("stop")))
}

// held takes each hold to last its usual hour, unless another command has come since.
func (a *Audit) held() bool {
	if len(a.commands) == 0 {
		return false
	}
	last := a.commands[len(a.commands)-1]
	return last.verb == "hold" && a.world.Now().Before(last.at.Add(time.Hour-time.Minute))
}

func latest(times []time.Time) time.Time {
	if len(times) == 0 {
		return time.Time{}
	}
	return times[len(times)-1]
}
