package prompt

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// Limits in bytes. The items share their allowance, so that fifty of them still leave the model room to work.
const (
	itemsAllowance = 160 << 10
	leastPerText   = 1 << 10
	mostPerText    = 10 << 10
	contextLimit   = 2 << 10
	outputLimit    = 10 << 10
)

var (
	//go:embed checks.md
	aboutChecks string
	//go:embed conflicts.md
	aboutConflicts string
)

// Brief is what the agent is told about one round.
type Brief struct {
	Task      task.Task
	Items     []task.Item
	Revisions []task.Revision
	Changed   []string
	// Code holds the files that findings are about, as the head has them.
	Code map[string]string
	QA   string
	// Relocked are conflicted lock files that their tools will regenerate.
	Relocked []string
	Merging  bool
}

// String is the first message. It starts with fixed text, since Claude Code takes a leading slash for a command.
func (b Brief) String() string {
	var p page
	p.line("Settle the items below, on pull request #%d. Its head is checked out in the current directory.", b.Task.Number)
	b.writeContext(&p)

	var checks, conflicts bool
	for _, item := range b.Items {
		checks, conflicts = checks || item.Failure != nil, conflicts || item.Conflict != nil
	}
	if conflicts {
		p.paragraph(aboutConflicts)
	} else if b.Merging {
		p.paragraph("The base branch has been merged into the work tree, so line numbers may have shifted.")
	}
	p.data("lock files that will be regenerated; leave them alone", list(b.Relocked, 20), contextLimit)
	if checks {
		p.paragraph(aboutChecks)
	}
	limit := min(max(itemsAllowance/max(1, 2*len(b.Items)), leastPerText), mostPerText)
	for _, item := range b.Items {
		b.writeItem(&p, item, limit)
	}
	if len(b.Task.Allowed) > 0 {
		p.paragraph("A maintainer has waived these of the program's rules for this round: " + strings.Join(b.Task.Allowed, ", ") + ".")
	}
	if b.QA == "" {
		p.paragraph("No QA command is known, so nothing but your own checks will test your change.")
	} else {
		p.paragraph("After you answer, this is run as QA, and a failure comes back to you:\n```\n" + strings.TrimSpace(b.QA) + "\n```")
	}
	return p.String()
}

func (b Brief) writeContext(p *page) {
	var commits, earlier []string
	for _, r := range b.Revisions {
		commits = append(commits, fmt.Sprintf("%s %.100s", r.Commit.Short(), r.Subject))
	}
	for _, a := range b.Task.Earlier {
		earlier = append(earlier, strings.TrimSpace(a.Commit.Short()+" "+a.Summary))
	}
	p.data("title and description", b.Task.Title+"\n\n"+b.Task.Description, contextLimit)
	p.data("commits, newest first", list(commits, 10), contextLimit)
	p.data("changed files", list(b.Changed, 40), contextLimit)
	p.data("our earlier rounds; do not undo them or repeat what failed", list(earlier, 10), contextLimit)
}

// Feedback tells the agent why its answer was not accepted. Output is that of a command that failed.
func Feedback(problems []string, output string) string {
	var p page
	p.line("Your answer was not accepted, and nothing has been committed. Your edits are still in the work tree.")
	p.data("problems", list(problems, 60), outputLimit)
	p.data("output", output, outputLimit)
	p.paragraph("Put this right, then answer again with a verdict for every item. " +
		"If you cannot do so within the rules, undo that change and answer ask.")
	return p.String()
}
