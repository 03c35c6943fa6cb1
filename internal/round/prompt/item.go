package prompt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

const (
	linesAround = 6
	mostRemarks = 6
)

func (b Brief) writeItem(p *page, item task.Item, limit int) {
	p.line("")
	switch {
	case item.Finding != nil:
		b.writeFinding(p, item.ID, *item.Finding, limit)
	case item.Failure != nil:
		writeFailure(p, item.ID, *item.Failure, limit)
	case item.Conflict != nil:
		writeConflict(p, item.ID, *item.Conflict, limit)
	case item.Issue != nil:
		b.writeIssue(p, item.ID, *item.Issue)
	}
	p.line("</item>")
}

func (b Brief) writeFinding(p *page, id string, f pull.Finding, limit int) {
	about, author := f.At.String(), "person"
	if f.At.Path == "" {
		about = f.Author.String()
	}
	if f.Author.Bot {
		author = "bot"
	}
	var details string
	if f.Severity != "" {
		details += fmt.Sprintf(` severity="%s"`, f.Severity)
	}
	outdated := f.Commit != "" && !f.Commit.Names(b.Task.Head.Commit)
	if outdated {
		details += fmt.Sprintf(` raised-on="%s"`, attribute(f.Commit.Short()))
	}
	p.line(`<item id="%s" kind="finding" about="%s" from="%s"%s>`, id, attribute(about), author, details)
	writeRemarks(p, f.Remarks, limit)

	code, exists := b.Code[f.At.Path]
	around := linesNear(code, f.At.Line)
	if outdated || len(around) == 0 {
		p.data("the diff that the reviewer saw", lastLines(f.Hunk, linesAround), limit)
	}
	if f.At.Path != "" && !exists {
		p.line("The head has no such file.")
	}
	p.code(f.At.Path, around, limit)
}

// writeRemarks keeps the finding itself and the latest replies.
func writeRemarks(p *page, remarks []pull.Remark, limit int) {
	skipped := max(0, len(remarks)-mostRemarks)
	var texts []string
	for i, r := range remarks {
		if !r.Ours {
			texts = append(texts, r.Text)
		}
		switch {
		case i == 0:
			p.data("comment by "+r.Author, r.Text, limit)
			if skipped > 0 {
				p.line("[%d replies are left out here]", skipped)
			}
		case i <= skipped:
		case r.Ours:
			p.data("our reply", r.Text, limit/4)
		default:
			p.data("reply by "+r.Author, r.Text, limit/2)
		}
	}
	writeAttachments(p, texts)
}

// lastLines is the part of GitHub's hunk that matters: it ends at the line commented on.
func lastLines(text string, count int) string {
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(lines[max(0, len(lines)-count):], "")
}

func writeFailure(p *page, id string, f task.Failure, limit int) {
	var name string
	if len(f.Names) > 0 {
		name = f.Names[0]
	}
	p.line(`<item id="%s" kind="check" about="%s">`, id, attribute(name))
	if len(f.Names) > 1 {
		p.data("checks that failed alike", list(f.Names[1:], 20), limit)
	}
	var annotations []string
	for _, a := range f.Annotations {
		annotations = append(annotations, fmt.Sprintf("%s: %s", a.At, a.Message))
	}
	p.data("the failing step", f.Step, limit)
	p.data("its command", f.Command, limit)
	p.data("summary by the check", f.Summary, limit)
	p.data("annotations", list(annotations, 30), limit)
	p.data("log excerpt", f.Excerpt, limit)
	if f.LogFile != "" {
		p.line("The full log, best searched with grep, is %s", f.LogFile)
	} else {
		p.line("The full log is not available.")
		p.data("where people can see it", f.URL, limit)
	}
}

func writeConflict(p *page, id string, c task.Conflict, limit int) {
	p.line(`<item id="%s" kind="conflict" about="%s">`, id, attribute(c.Path))
	p.data("what git said", strings.Join(c.Notes, "\n"), limit)
	p.data("commits of the pull request", strings.Join(c.Head.Commits, "\n"), limit)
	p.data("change in the pull request", c.Head.Diff, limit/2)
	p.data("commits of the base", strings.Join(c.Base.Commits, "\n"), limit)
	p.data("change in the base", c.Base.Diff, limit/2)
}
