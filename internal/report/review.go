package report

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

// Review is the body of a review of our own. Its findings are in the body,
// since GitHub refuses a thread on a line outside the diff.
func Review(repo pull.Repository, r state.Review) text.Safe {
	title := text.F("### Claude's review of %s", r.Commit.Short())
	if r.Score > 0 {
		title = text.F("%s: %d/5", title, r.Score)
	}
	parts := []text.Safe{title, text.Markdown(r.Summary)}
	for _, p := range r.Problems {
		parts = append(parts, text.F("**%s** (%s)", text.Link(text.Code(p.At.String()), permalink(repo, r.Commit, p.At)), p.Severity), text.Markdown(p.Text))
	}
	if r.Question != "" {
		parts = append(parts, text.F("**A question for a person**"), text.Markdown(r.Question))
	}
	return text.F("%s\n%s", r.Marker(), paragraphs(parts...))
}

// maxRemark lets twenty findings fit in one comment.
const maxRemark = 1800

// Delegation asks the Copilot agent for fixes. Its one mention is the only thing in it that acts.
func Delegation(snap pull.Snapshot, d policy.Delegate) text.Safe {
	parts := []text.Safe{text.F("%s Please fix the following on this branch, and change nothing else. "+
		"The quoted text is from reviewers: where one is wrong, say so and leave the code as it is.", text.Mention("copilot"))}
	if d.Conflict {
		parts = append(parts, text.F("**The branch conflicts with %s.** Merge it in and resolve the conflicts.", text.Code(snap.Base.Branch)))
	}
	for _, c := range d.Failed[:min(len(d.Failed), 20)] {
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
