package audit

import (
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

const finished = "the job gets finished"

// CheckEnding judges how things stand once all has come to rest, when no race excuses a wrong status.
func (a *Audit) CheckEnding() {
	for _, issue := range a.world.Issues {
		switch {
		case issue.State != forge.Open:
		case issue.Pull != nil:
			a.checkRestingPull(issue.Pull)
		case a.tracked(issue) && len(ownPosts(issue)) == 0:
			a.breach(finished, "#%d is at rest, and has had no word from the autopilot", issue.Number)
		}
	}
}

func (a *Audit) checkRestingPull(p *forge.Pull) {
	// A status belongs to a commit, so it may speak of another pull request with the same head.
	sharers := a.world.PullsAt(p.Head)
	switch status := a.world.Status(p.Head, forge.OwnContext); {
	case status == nil:
		a.breach(finished, "#%d is at rest with no status", p.Number)
	case status.State == "success" && (len(sharers) == 1 || a.tracked(p.Issue)):
		if why := a.objection(p, claimOf(status).is); why != "" {
			a.breach(`no false "ready"`, "#%d is at rest as %q, but %s", p.Number, status.Description, why)
		}
	case status.State == "pending" && !slices.ContainsFunc(sharers, a.mayWait):
		a.breach(finished, "#%d is at rest, and still waits: %s", p.Number, status.Description)
	}
}

// mayWait reports whether a person has put a pull request aside.
func (a *Audit) mayWait(p *forge.Pull) bool {
	_, stopped := a.lastCommand(p.Issue, "stop")
	return p.Draft || stopped
}
