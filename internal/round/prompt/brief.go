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

const mostAttempts = 10

var (
	//go:embed checks.md
	aboutChecks string
	//go:embed conflicts.md
	aboutConflicts string
	//go:embed graph.md
	aboutGraph string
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
	Graph    bool // graphify's graph is there to be queried

	// Method is a rendered Template, in place of our own way to work on an issue.
	Method string
	// Form is the template of the issue's pull request.
	Form Document
	// Change is for a review.
	Change Change
}

// String is the first message. It starts with fixed text, since Claude Code takes a leading slash for a command.
func (b Brief) String() string {
	var p page
	kind := KindOf(b.Task)
	switch kind {
	case Repair:
		b.openRepair(&p)
	case Implement:
		b.openIssue(&p)
	case Score, Recheck:
		b.openReview(&p)
	}
	limit := min(max(itemsAllowance/max(1, 2*len(b.Items)), leastPerText), mostPerText)
	for _, item := range b.Items {
		b.writeItem(&p, item, limit)
	}
	if b.Graph {
		p.paragraph(aboutGraph)
	}
	if !kind.ReadOnly() {
		b.writeQA(&p)
	}
	return p.String()
}

func (b Brief) openRepair(p *page) {
	p.line("Settle the items below, on pull request #%d. Its head is checked out in the current directory.", b.Task.Number)
	b.writeContext(p)
	writeAttempts(p, "our earlier rounds; do not undo them or repeat what failed", b.Task.Earlier)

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
}

func (b Brief) writeQA(p *page) {
	if len(b.Task.Allowed) > 0 {
		p.paragraph("A maintainer has waived these of the program's rules for this round: " + task.JoinRules(b.Task.Allowed, ", ") + ".")
	}
	if b.QA == "" {
		p.paragraph("No QA command is known, so nothing but your own checks will test your change.")
	} else {
		p.paragraph("After you answer, this is run as QA, and a failure comes back to you:\n```\n" + strings.TrimSpace(b.QA) + "\n```")
	}
}

func (b Brief) writeContext(p *page) {
	p.data("title and description", b.Task.Title+"\n\n"+b.Task.Description, contextLimit)
	p.data("commits, newest first", list(subjects(b.Revisions), 10), contextLimit)
	p.data("changed files", list(b.Changed, 40), contextLimit)
}

func subjects(revisions []task.Revision) []string {
	var lines []string
	for _, r := range revisions {
		lines = append(lines, fmt.Sprintf("%s %.100s", r.Commit.Short(), r.Subject))
	}
	return lines
}

// writeAttempts tells of the latest attempts, oldest first, and why any of them came to nothing.
func writeAttempts(p *page, what string, attempts []task.Attempt) {
	attempts = attempts[max(0, len(attempts)-mostAttempts):]
	var lines []string
	for _, a := range attempts {
		if line := strings.TrimSpace(a.Commit.Short() + " " + a.Summary); line != "" {
			lines = append(lines, line)
		}
	}
	p.data(what, strings.Join(lines, "\n"), contextLimit)
	for i, a := range attempts {
		p.data(fmt.Sprintf("why attempt %d of %d failed", i+1, len(attempts)), a.Problem, 2*contextLimit)
	}
}

// Feedback tells the agent why its answer was not accepted. Output is that of a command that failed.
func (k Kind) Feedback(problems []string, output string) string {
	opening := "Your answer was not accepted, and nothing has been committed. Your edits are still in the work tree."
	closing := "Put this right, then answer again with a verdict for every item. " +
		"If you cannot do so within the rules, undo that change and answer ask."
	if k.ReadOnly() {
		opening, closing = "Your review was not accepted, and nothing has been posted.", "Put this right, then give the whole review again."
	}
	var p page
	p.line("%s", opening)
	p.data("problems", list(problems, 60), outputLimit)
	p.data("output", output, outputLimit)
	p.paragraph(closing)
	return p.String()
}
