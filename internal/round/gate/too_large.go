package gate

import (
	"fmt"

	"github.com/org/pr-autopilot/internal/task"
)

// tooLarge refuses more than a person would review.
func tooLarge(p Policy, patch Patch) []Violation {
	var files, lines int
	for _, f := range patch {
		if !f.resolved || len(f.Added) > 0 {
			files++
		}
		lines += len(f.Added) + len(f.Removed)
	}
	var found []Violation
	if files > p.MaxFiles {
		found = append(found, Violation{Rule: task.TooLarge, Detail: fmt.Sprintf("it changes %d files, and gate.maxFiles is %d", files, p.MaxFiles)})
	}
	if lines > p.MaxLines {
		found = append(found, Violation{Rule: task.TooLarge, Detail: fmt.Sprintf("it changes %d lines, and gate.maxLines is %d", lines, p.MaxLines)})
	}
	return found
}
