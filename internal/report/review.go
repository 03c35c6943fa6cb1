package report

import (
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
