package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// conflictMarkers refuses an unfinished merge. A test's fixture can be waived, and a real conflict cannot.
func conflictMarkers(_ Policy, patch Patch) []Violation {
	var found []Violation
	for _, f := range patch {
		i := slices.IndexFunc(f.Added, func(line Line) bool {
			// Elsewhere, a row of equals signs is a heading's underline.
			return isMarker(line.Text) || f.resolved && line.Text == "======="
		})
		if i >= 0 {
			detail := fmt.Sprintf("line %d is a conflict marker", f.Added[i].Number)
			found = append(found, Violation{Rule: task.ConflictMarkers, Path: f.Path, Detail: detail, firm: f.resolved})
		}
	}
	return found
}

func isMarker(line string) bool {
	const length = 7
	// Git makes the markers of nested conflicts longer, and always labels those.
	// Unlabelled bars are an empty row of a table.
	mark, _, labelled := strings.Cut(line, " ")
	return (len(mark) == length && mark[0] != '|' || len(mark) >= length && labelled) &&
		strings.ContainsAny(mark[:1], "<|>") && strings.Trim(mark, mark[:1]) == ""
}
