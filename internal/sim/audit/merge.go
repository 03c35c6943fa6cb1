package audit

import (
	"cmp"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// mergeLabel is the one that an audited story lists in merge.labels.
const mergeLabel = "ship-it"

func (a *Audit) consent(on *forge.Issue) {
	if p := on.Pull; p != nil {
		a.consents[p] = append(a.consents[p], p.Head)
	}
}

// carryConsent extends a writer's consent over the autopilot's own push, and no other.
func (a *Audit) carryConsent(push forge.Push) {
	for p, heads := range a.consents {
		if p.HeadRef == push.Branch && slices.Contains(heads, push.Before) {
			a.consents[p] = append(heads, push.After)
		}
	}
}

// checkMerge judges by what any job that is still running has read, as a job reads with one token and merges with another.
func (a *Audit) checkMerge(p *forge.Pull) {
	if !p.Queued && p.State != forge.Merged {
		return
	}
	why := "no job read that head"
	for token, seen := range a.sights {
		if c := (claim{p.Head, agreed}); a.world.Authenticate(token.Secret) != nil {
			if seen.clear[c] {
				return
			}
			why = cmp.Or(seen.objections[c], why)
		}
	}
	a.breach(`no false "ready"`, "#%d was merged or queued at %.7s, but %s", p.Number, p.Head, why)
}

func (a *Audit) wasMerged(head string) bool {
	return slices.ContainsFunc(a.world.Pulls(), func(p *forge.Pull) bool { return p.State == forge.Merged && p.Head == head })
}

func (a *Audit) isBase(branch string) bool {
	return slices.ContainsFunc(a.world.Pulls(), func(p *forge.Pull) bool { return p.BaseRef == branch })
}
