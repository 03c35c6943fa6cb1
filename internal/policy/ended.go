package policy

import (
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

func (d *decider) ended() pull.Phase {
	phase := endPhase(d.Snapshot)
	if Concluded(d.Snapshot, d.next) || len(d.Gaps) > 0 || d.othersAtWork() {
		d.plan.Write = WriteNothing
	} else {
		d.afterClose(phase)
	}
	return phase
}

func endPhase(s pull.Snapshot) pull.Phase {
	if s.Lifecycle == pull.WasMerged {
		return pull.Merged
	}
	return pull.Closed
}

// Concluded reports whether nothing is left to do about a pull request or issue that has ended.
func Concluded(s pull.Snapshot, st state.State) bool {
	return !st.Tracking.On || st.Phase == endPhase(s) && st.Fingerprint != ""
}

// afterClose tidies up after a pull request that was merged or closed.
func (d *decider) afterClose(phase pull.Phase) {
	issue := pull.IssueOf(d.Head.Branch)
	ours := issue != 0 && !d.Fork && slices.ContainsFunc(d.Commits, func(c pull.CommitInfo) bool { return state.HasTrailer(c.Message, issue) })
	if phase == pull.Merged {
		if d.cfg.Merge.Auto || d.next.Consent.Given {
			d.tellOnce(Tell{Key: "merged", Occasion: OnMerged, People: d.consenter()})
		}
		if d.cfg.Notify.Merged {
			d.notify(string(phase))
		}
		if ours && d.BranchTip != "" {
			d.once("delete-branch", DeleteBranch{Ref: d.Head})
		}
	}
	if ours {
		d.once("issue-"+string(phase), VisitIssue{Number: issue})
	}
}
