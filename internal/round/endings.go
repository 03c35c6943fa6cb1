package round

import (
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var lineEndings = lazy.Compile(`(?i)\b(?:CR-?LF|LF|line[- ]?endings?|carriage returns?|dos2unix|linebreak-style)\b`)

// mayConvert reports whether a task speaks of a file's line endings.
func mayConvert(t task.Task, file string) bool {
	about := func(said string) bool { return strings.Contains(said, path.Base(file)) && lineEndings.In(said) }
	inFinding := func(f pull.Finding) bool {
		return slices.ContainsFunc(f.Remarks, func(r pull.Remark) bool { return f.At.Path == file && lineEndings.In(r.Text) || about(r.Text) })
	}
	// Git warns of endings in many a log that failed for another reason.
	inFailure := func(f task.Failure) bool {
		return about(strings.ReplaceAll(f.Summary+"\n"+f.Excerpt, "LF will be replaced by CRLF", ""))
	}
	return slices.ContainsFunc(t.Findings, inFinding) || slices.ContainsFunc(t.Failures, inFailure) ||
		t.Issue != nil && about(t.Title+"\n"+t.Description)
}
