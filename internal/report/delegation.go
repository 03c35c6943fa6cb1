package report

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

// These let twenty findings, and as many checks, fit in one comment.
const (
	maxRemark = 1800
	maxChecks = 20
)

// Delegation asks the Copilot agent for fixes. Its one mention is the only thing in it that acts.
func Delegation(snap pull.Snapshot, d policy.Delegate) text.Safe {
	parts := []text.Safe{text.F("%s Please fix the following on this branch, and change nothing else. "+
		"The quoted text is from reviewers: where one is wrong, say so and leave the code as it is.", text.Mention("copilot"))}
	if d.Conflict {
		parts = append(parts, text.F("**The branch conflicts with %s.** Merge it in and resolve the conflicts.", text.Code(snap.Base.Branch)))
	}
	for _, c := range d.Failed[:min(len(d.Failed), maxChecks)] {
		parts = append(parts, text.F("**The check %s fails.** Repair the code, and not the check.", text.Link(text.Code(c.Name), c.URL)))
	}
	for _, f := range d.Findings {
		var said []string
		for _, r := range slices.DeleteFunc(slices.Clone(f.Remarks), func(r pull.Remark) bool { return r.Ours }) {
			said = append(said, r.Text)
		}
		parts = append(parts, text.F("**%s**", source(f)), text.Block("text", text.Cut(strings.Join(said, "\n\n"), maxRemark)))
		if rework := d.Rework[f.ID]; rework != "" {
			parts = append(parts, text.F("The last try did not settle this: %s", text.Cut(rework, maxRemark/2)))
		}
	}
	return text.F("%s\n%s", state.NoteMarker(d.Key), paragraphs(parts...))
}
