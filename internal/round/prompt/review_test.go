package prompt_test

import (
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/task"
)

func TestAReviewNamesTheFilesThatDoNotFit(t *testing.T) {
	file := func(name, added string) string {
		return "diff --git a/" + name + " b/" + name + "\n@@ -0,0 +1 @@\n+" + added + "\n"
	}
	golden(t, "review", prompt.Brief{
		Task:   task.Task{Number: 7, Title: "Greet people", Review: &task.Review{}},
		Change: prompt.Change{Diff: file("a", "first") + file("bundle.js", strings.Repeat("x", 60_000)) + file("c", "last")},
	}.String())
}
