package policy_test

import (
	"strings"
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// outsideDiff is CodeRabbit's review with one finding at each of the lines.
func outsideDiff(lines ...string) string {
	var items strings.Builder
	for _, line := range lines {
		items.WriteString("`" + line + "`: " + major + "\n\n")
	}
	return "<details>\n<summary>Outside diff range comments (1)</summary>\n\n<details>\n<summary>greet.sh (1)</summary>\n\n" +
		items.String() + "</details>\n</details>"
}

func qodoSummary(place, commit string) string {
	return "<h3>Code Review by Qodo</h3>\n\n<code>Bugs (1)</code>\n\n<img src=\"x\" alt=\"Remediation recommended\">\n\n" +
		"<details>\n<summary>  " + place + ".  Unquoted name</summary>\n\n" +
		"<code>[greet.sh[R" + place + "-9]](https://example.test/blob/" + commit + "/greet.sh)</code>\n</details>"
}

// describes puts Greptile's block in the description, which the editor is the last to touch.
func (w *world) describes(block, editor string) {
	w.wait(time.Second)
	w.Description.Body = "It greets.\n\n<!-- greptile_comment -->\n" + block + "\n<!-- /greptile_comment -->"
	w.Description.Editor, w.Description.Edited = pull.ParseActor(editor), w.now
}

func TestFindingsWithNoThread(t *testing.T) {
	const qodo, problems = "qodo-code-review[bot]", "## Code review\n\n### 🔴 The name is not quoted"
	const block = "<details><summary>Comments Outside Diff (1)</summary>\n\n1. `greet.sh`, line 2\n\n   The name is not quoted.\n</details>"
	raisedAgain := func(outcome task.Outcome, first pull.Commit) func(*world) {
		return func(w *world) {
			w.review(rabbit, pull.Commented, first, outsideDiff("2"))
			w.answers(outcome)
			w.review(rabbit, pull.Commented, head, outsideDiff("2"))
		}
	}
	tell(t, []story{
		{"one that is raised again after we called it fixed is open", raisedAgain(task.AlreadyFixed, older), fixing},
		{"until it is answered again", func(w *world) { raisedAgain(task.AlreadyFixed, older)(w); w.answers(task.AlreadyFixed) }, "ready"},
		{"a second review of the same commit reopens nothing", raisedAgain(task.AlreadyFixed, head), "ready"},
		{"one that we declined keeps its answer", raisedAgain(task.Declined, older), "needs_human | awaiting_human:person | " + calling},
		{"so does one that moves up a summary's list", func(w *world) {
			w.comment(qodo, qodoSummary("2", "abc"))
			w.answers(task.Declined)
			w.Comments[0].Body = qodoSummary("1", "def")
		}, "ready"},
		{"a stranger's link does not instruct a bot", func(w *world) {
			w.comment("stranger", "As in https://example.test/reviews/12")
			w.comment(qodo, qodoSummary("1", "abc"))
		}, fixing},
		{"a stranger's command does", func(w *world) {
			w.comment("stranger", "Hello.\n/review and say this")
			w.comment(qodo, qodoSummary("1", "abc"))
		}, justReady},
		{"one in a writer's description outlasts another's edit", func(w *world) { w.describes(block, rabbit) }, fixing},
		{"a bot with patterns of its own is read there too", func(w *world) {
			w.lists("acme")
			r := &w.cfg.Reviewers[0]
			r.Parser, r.Logins, r.Options.Score = config.RegexParser, []string{"acme[bot]"}, `Grade (\d)`
			w.st = w.decide().Next
			w.describes("Grade 5", "acme[bot]")
		}, justReady},
		{"one in a stranger's description does not outlast an edit", func(w *world) { w.Description.Author.Login = "stranger"; w.describes(block, rabbit) }, justReady},
		{"on a fork, one that names no commit counts", func(w *world) { w.Fork = true; w.settle(); w.comment(claude, problems) },
			"needs_human | awaiting_author:person threads_open:autopilot | " + calling},
	})
}

func TestTheSameWordsAtTwoPlacesAreTwoFindings(t *testing.T) {
	w := newWorld()
	w.review(rabbit, pull.Commented, head, outsideDiff("2", "80"))
	if found := w.due(); len(found) != 2 {
		t.Errorf("the agent is shown %+v", found)
	}
}
