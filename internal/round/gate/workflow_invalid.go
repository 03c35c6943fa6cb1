package gate

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
	"github.com/org/pr-autopilot/internal/workflow"
)

// workflowInvalid refuses the problems that a patch brings to a workflow which it may change.
// It can judge only a file that it has whole.
func workflowInvalid(p Policy, patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		if !isWorkflow(f.Path) || f.Deleted || !f.whole || p.Protects(f.Path) {
			continue
		}
		known := tally{}
		if isWorkflow(f.OldPath) {
			for _, version := range f.earlier() {
				for _, problem := range lint(version) {
					known[withoutPlaces(problem)]++
				}
			}
		}
		for _, problem := range lint(f.passages[0].after) {
			if !known.take(withoutPlaces(problem)) {
				found = append(found, offencef(f.Path, "line %s", problem))
			}
		}
	}
	return found
}

func isWorkflow(path string) bool {
	name, ok := strings.CutPrefix(path, ".github/workflows/")
	return ok && !strings.Contains(name, "/") && (strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml"))
}

func lint(rows []row) []string {
	problems, err := workflow.Lint(joinRows(rows))
	if err != nil {
		return []string{fmt.Sprintf("1: it cannot be checked: %v", err)}
	}
	return problems
}

var place = lazy.Compile(`^\d+: `, `\b(?:line|col):? ?\d+`)

// withoutPlaces leaves what is the same of a problem when the lines above it change.
func withoutPlaces(problem string) string { return place().ReplaceAllString(problem, "") }
