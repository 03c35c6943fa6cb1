package prompt

import (
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

const diffAllowance = 96 << 10

// Change is what a review is about.
type Change struct {
	Revisions []task.Revision // newest first
	Diff      string
	// Rewritten is set if the commit to go on from is gone, so that the change is the whole pull request.
	Rewritten bool
}

func (b Brief) openReview(p *page) {
	what, command := "the diff", "git diff base...HEAD"
	if KindOf(b.Task) == Score {
		p.line("Review pull request #%d as a whole, and give it a `score` from 1 to 5 by the rubric. "+
			"Its head is checked out in the current directory.", b.Task.Number)
		b.writeContext(p)
	} else {
		p.line("Judge whether the new commits on pull request #%d settle the items below. "+
			"Its head is checked out in the current directory.", b.Task.Number)
		p.data("title and description", b.Task.Title+"\n\n"+b.Task.Description, contextLimit)
		switch {
		case b.Change.Rewritten:
			p.line("The branch was rewritten, so the new commits cannot be told from the old. " +
				"All are shown: judge only what bears on the items.")
		case len(b.Change.Revisions) == 0:
			p.line("There are no new commits. Judge each item by the code as it stands.")
		default:
			what, command = "the diff of the new commits", "git diff "+b.Task.Review.Since.Short()+" HEAD"
		}
		p.data("new commits, newest first", list(subjects(b.Change.Revisions), 20), outputLimit)
	}
	shown, omitted := fit(b.Change.Diff, diffAllowance)
	p.data(what, shown, diffAllowance)
	if len(omitted) > 0 {
		p.data("files whose diff is left out", list(omitted, 100), outputLimit)
		p.line("Those did not fit. Read each one that is not generated, with `%s -- PATH`.", command)
	}
	if len(b.Items) == 0 {
		p.paragraph("There are no items, so `verdicts` is empty.")
	}
}

// fit keeps whole files of a diff, and gives the headers of the rest. No file may take more than
// half of the room, or one that is generated would crowd out those that matter.
func fit(diff string, room int) (shown string, omitted []string) {
	const header = "\ndiff --git "
	var kept strings.Builder
	for _, file := range strings.Split("\n"+diff, header)[1:] {
		if size := len(header) + len(file); size <= room/2 && kept.Len()+size <= room {
			kept.WriteString(header + file)
		} else {
			names, _, _ := strings.Cut(file, "\n")
			omitted = append(omitted, names)
		}
	}
	return strings.TrimPrefix(kept.String(), "\n"), omitted
}
