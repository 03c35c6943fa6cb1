package round

import (
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	lineEndings = lazy.Compile(`(?i)\b(?:CR-?LF|LF|line[- ]?endings?|carriage returns?|dos2unix|linebreak-style)\b`)
	// Git warns of endings in many a log that failed for another reason.
	gitWarning = lazy.Compile(`LF will be replaced by|original line endings`)
)

// mayConvert reports whether a task speaks of a file's line endings. An issue, or a finding with no place, may mean any file.
func mayConvert(t task.Task, file string) bool {
	about := func(said string) bool { return strings.Contains(said, path.Base(file)) && lineEndings.In(said) }
	inRemark := func(r pull.Remark) bool { return lineEndings.In(r.Text) }
	inFinding := func(f pull.Finding) bool {
		if f.At.Path == "" || f.At.Path == file {
			return slices.ContainsFunc(f.Remarks, inRemark)
		}
		return slices.ContainsFunc(f.Remarks, func(r pull.Remark) bool { return about(r.Text) })
	}
	inFailure := func(f task.Failure) bool {
		lines := strings.Split(f.Summary+"\n"+f.Excerpt, "\n")
		return about(strings.Join(slices.DeleteFunc(lines, gitWarning.In), "\n"))
	}
	return slices.ContainsFunc(t.Findings, inFinding) || slices.ContainsFunc(t.Failures, inFailure) ||
		t.Issue != nil && (lineEndings.In(t.Title+"\n"+t.Description) || slices.ContainsFunc(t.Issue.Comments, inRemark))
}
