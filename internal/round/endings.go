package round

import (
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var lineEndings = lazy.Compile(`(?i)\b(?:CR-?LF|LF|line[- ]?endings?|carriage returns?|dos2unix|linebreak-style)\b`)

// speaksOfEndings reports whether a task may ask for line endings to be converted.
func speaksOfEndings(t task.Task) bool {
	inRemark := func(r pull.Remark) bool { return lineEndings.In(r.Text) }
	return slices.ContainsFunc(t.Findings, func(f pull.Finding) bool { return slices.ContainsFunc(f.Remarks, inRemark) }) ||
		slices.ContainsFunc(t.Failures, func(f task.Failure) bool { return lineEndings.In(f.Summary + "\n" + f.Excerpt) }) ||
		t.Issue != nil && (lineEndings.In(t.Title+"\n"+t.Description) || slices.ContainsFunc(t.Issue.Comments, inRemark))
}
