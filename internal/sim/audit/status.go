package audit

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

const (
	label      = "AI-Fixable"
	notTracked = "Not tracked"
)

// A claim is what the autopilot says of a head, by a successful status or by merging it.
type claim struct {
	head string
	is   standing
}

type standing int

const (
	untracked standing = iota
	ready
	agreed // ready, and a writer has agreed to merge it
)

func claimOf(s *forge.Status) claim {
	if s.Description == notTracked {
		return claim{s.Commit, untracked}
	}
	return claim{s.Commit, ready}
}

func (a *Audit) weighClaims(s *sight, p *forge.Pull) {
	for _, c := range []claim{{p.Head, untracked}, {p.Head, ready}, {p.Head, agreed}} {
		s.objections[c] = a.objection(p, c.is)
		s.clear[c] = s.clear[c] || s.objections[c] == ""
	}
}

func (a *Audit) checkStatus(by *forge.Token, status *forge.Status) {
	seen, c := a.sightOf(by), claimOf(status)
	if status.State == "success" && !seen.clear[c] {
		why := cmp.Or(seen.objections[c], "it never read that head")
		a.breach(`no false "ready"`, "%q on %.7s was true at none of the job's reads: %s", status.Description, c.head, why)
	}
	previous := forge.Last(a.world.Statuses, func(s *forge.Status) bool {
		return s != status && s.Commit == status.Commit && s.Context == status.Context
	})
	if previous != nil && !previous.At.After(seen.at) && previous.State == status.State && previous.Description == status.Description {
		a.breach("nothing twice", "the status %q was set again", status.Description)
	}
}

// objection says why a claim is plainly false, or is "". It knows less than the product does, and errs towards "".
func (a *Audit) objection(p *forge.Pull, claimed standing) string {
	switch {
	case claimed == untracked && a.tracked(p.Issue):
		return "a writer has labelled it"
	case claimed == untracked:
		return ""
	case claimed == agreed && !slices.Contains(a.consents[p], p.Head):
		return "no writer has agreed to merge this head"
	case claimed == ready && p.Queued && !a.held(p):
		return "" // it was ready as it went in, and the queue has the last word
	case p.Draft:
		return "it is a draft"
	case a.world.Conflicts(p):
		return "it conflicts with its base"
	case a.held(p):
		return "it is on hold"
	case !slices.Contains([]string{"", string(forge.Approved)}, a.world.ReviewDecision(p)):
		return "it lacks the approval that the rules require"
	}
	_, accepted := a.lastCommand(p.Issue, "accept")
	if why := a.unproven(p); why != "" || accepted {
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
	reported := []string{forge.OwnContext}
	for _, c := range a.world.ChecksOn(p.Head) {
		if run := c.Suite.Run; run != nil && run.Workflow.Name == forge.OwnWorkflowName || c.Suite.Check(c.Name) != c {
			continue
		}
		if reported = append(reported, c.Name); !c.Outcome.Passed() {
			return fmt.Sprintf("the check %s is %s", c.Name, c.Outcome)
		}
	}
	for _, s := range a.world.StatusesOn(p.Head) {
		if reported = append(reported, s.Context); s.Context != forge.OwnContext && s.State != "success" {
			return fmt.Sprintf("the status %s is %s", s.Context, s.State)
		}
	}
	for _, name := range a.world.RulesOf(p.BaseRef).Checks {
		if !slices.Contains(reported, name) {
			return fmt.Sprintf("the required check %s has not reported", name)
		}
	}
	return ""
}

func (a *Audit) tracked(issue *forge.Issue) bool {
	labelled := forge.Last(issue.Timeline, func(item *forge.TimelineItem) bool { return item.Label != nil && item.Label.Name == label })
	stop, _ := a.lastCommand(issue, "stop")
	return issue.HasLabel(label) && labelled.Actor.Role.CanPush() && labelled.At.After(stop.at)
}

// held takes each hold to last its usual hour, unless another command has come since.
func (a *Audit) held(p *forge.Pull) bool {
	last, _ := a.lastCommand(p.Issue)
	return last.verb == "hold" && a.world.Now().Before(last.at.Add(time.Hour-time.Minute))
}
