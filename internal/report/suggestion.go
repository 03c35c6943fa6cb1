package report

import (
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// maxSuggestion keeps a patch, its exact bytes and the verdicts within the size of a comment.
const maxSuggestion = 16 << 10

// Suggestion shows a round's result in place of delivering it. It calls nothing fixed.
func Suggestion(step policy.RunRound, r task.Result, runURL string) text.Safe {
	would := map[task.Outcome]string{
		task.Fixed: "The patch is meant to settle it", task.Declined: "It would be declined",
		task.AlreadyFixed: "It looks settled already", task.Ask: "It needs a decision",
	}
	var lines []text.Safe
	for _, f := range step.Task.Findings {
		if v, ok := r.Verdicts[f.ID]; ok {
			where := text.Line(f.Author.String())
			if f.At.Path != "" {
				where = text.Code(text.Cut(f.At.String(), maxQuote))
			}
			lines = append(lines, text.F("- %s: %s. %s", where, would[v.Outcome], text.Cut(v.Explanation, maxSuggestion/2/len(step.Task.Findings))))
		}
	}
	parts := []text.Safe{text.F("### A suggestion for %s", step.Task.Head.Commit.Short()), text.Line(r.Summary), text.Join(lines, "\n")}
	if r.Merged {
		parts = append(parts, text.F("It merges %s.", text.Code(step.Task.Base.Branch)))
	}
	if r.Patch != "" {
		tooLarge := text.F("The patch is too large to show here. It is in the summary of %s.", text.Link(text.F("the run"), runURL))
		parts = append(parts, patch(r.Patch, r.PatchMerges, maxSuggestion, tooLarge), verification(r.QA))
	}
	return text.F("%s\n%s", state.NoteMarker("suggestion"), paragraphs(append(parts, text.F("Nothing was pushed, as the config says `deliver: suggest`."))...))
}
