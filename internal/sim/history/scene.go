package history

import (
	"fmt"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// A plot is what a history is about.
type plot struct {
	// share is how many histories in a hundred have it.
	share int
	// event is the one that its opening raises.
	event string
	// open adds the lines that start it.
	open func(*writer)
	// twist is something that happens only in this plot. It may be nil.
	twist func(*writer) string
}

const openPull = "pr open --label AI-Fixable app.txt=first.txt"

var plots = []plot{
	{share: 45, event: "pull_request", open: func(w *writer) { w.add(openPull) }},
	{share: 20, event: "pull_request", open: (*writer).openForMerging, twist: (*writer).consent},
	{share: 20, event: "issue_comment", open: (*writer).openIssue, twist: (*writer).onIssue},
	{share: 10, event: "pull_request", open: (*writer).openSeveral, twist: func(w *writer) string { return fmt.Sprint("pr use ", 1+w.IntN(2)) }},
	{share: 5, event: "pull_request", open: func(w *writer) { w.add(openPull + " --fork") }},
}

func (w *writer) choosePlot() plot {
	draw := w.IntN(100)
	for _, p := range plots {
		if draw -= p.share; draw < 0 {
			return p
		}
	}
	panic("the plots' shares add up to less than 100")
}

// setScene makes the repository and its bots.
func (w *writer) setScene() {
	w.grouped = w.chance(40)
	for _, quirk := range forge.Quirks() {
		if w.chance(15) {
			w.add("github quirk " + string(quirk))
		}
	}
	if w.chance(40) {
		w.add("rules main --check pr-autopilot " + w.oneOf(
			"--check test", "--check test --strict", "--check test --classic", "--approvals 1 --dismiss-stale", "--resolve-threads", "--signatures"))
	}
	if w.chance(15) {
		w.add("repo private")
	}
	if w.chance(25) {
		w.add("config '" + w.oneOf("resolve: all", "resolve: none", "reviewers: [coderabbit]") + "'")
	}
	if w.chance(20) {
		w.add("credentials " + w.oneOf("app", "no-push-token"))
	}
	if w.chance(70) {
		w.add("whenever pushed check test " + w.oneOf("success", "success", "success", "failure --log failed.log", "pending"))
	}
	if w.chance(30) {
		w.add("whenever pushed " + w.oneOf("comment coderabbitai[bot] @clean.md", "review coderabbitai[bot] app.txt:2 @minor.md"))
	}
	if w.chance(15) {
		w.add("whenever replied reply coderabbitai[bot] {thread} '" + w.oneOf("Thanks!", "This is still wrong when the list is empty.") + "'")
	}
}

func (w *writer) openForMerging() {
	w.add("config 'merge: {branches: [main], never: [production], labels: [ship-it]}'")
	if w.chance(15) {
		w.add("rules main --check pr-autopilot --merge-queue")
	}
	w.add(openPull)
	w.add("whenever pushed check test success")
	w.add("check test success")
	if w.chance(80) {
		w.add("perhaps " + w.consent())
	}
}

func (w *writer) consent() string {
	return w.oneOf(
		"comment maintainer '/autopilot merge'", "comment maintainer '/autopilot merge'", "pr label ship-it", "pr label ship-it",
		"pr unlabel ship-it", "comment stranger '/autopilot merge'", "pr label ship-it --by stranger", "resolve maintainer all",
	)
}

func (w *writer) openIssue() {
	if w.chance(30) {
		w.add("config 'issues: {maxRetries: 2}'")
	}
	w.add("issue open 'The app lacks a line' --label AI-Fixable --by " + w.oneOf("author", "stranger"))
	w.add("comment stranger 'I see this too.'") // the label may have raised no event
}

// onIssue turns to the issue, or back to its pull request.
func (w *writer) onIssue() string {
	if w.chance(30) {
		return "pr use 2"
	}
	return "issue " + w.oneOf("use 1", "use 1", "edit --by stranger "+w.remark(), "assign author")
}

// openSeveral opens two pull requests, which may share their head, and so their status.
func (w *writer) openSeveral() {
	w.add(openPull)
	w.add("pr open " + w.oneOf("--label AI-Fixable app.txt=second.txt", "--label AI-Fixable --at head", "--at head"))
}
