package round

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/task"
)

// problem is a reviewer's own finding, as the agent gave it.
type problem struct {
	pull.Location
	Severity pull.Severity `json:"severity"`
	Text     string        `json:"text"`
}

// changeUnderReview is the other fixer's commits, or else the whole pull request.
func (j *job) changeUnderReview(ctx context.Context) (c prompt.Change, err error) {
	since := j.task.Review.Since
	if since.Names(j.work.Head) {
		return c, nil
	}
	if at := slices.IndexFunc(j.work.Revisions, func(r task.Revision) bool { return since.Names(r.Commit) }); at >= 0 {
		c.Revisions, c.Diff, err = j.work.Since(ctx, j.work.Revisions[at].Commit)
		return c, err
	}
	c.Revisions, c.Rewritten = j.work.Revisions, since != ""
	c.Diff, err = j.work.Diff(ctx)
	return c, err
}

// assess holds a review to the head's own files. It never looks at the work tree,
// so nothing that the agent did there can become a patch.
func (j *job) assess(ctx context.Context, a answer) error {
	var cited []string
	for _, at := range a.places() {
		cited = append(cited, at.Path)
	}
	files, err := j.work.Read(ctx, string(j.work.Head), cited)
	if err != nil {
		return err
	}
	faults := j.judgeClaims(gate.Facts{Files: files, Revisions: j.work.Revisions}, a.Claims)

	clean := func(s string) string { return strings.TrimSpace(j.Secrets.Redact(s)) }
	found := task.Assessment{Score: a.Score, Summary: clean(a.Summary), Question: clean(a.Question)}
	for _, p := range a.Problems {
		switch lines := len(slices.Collect(strings.Lines(files[p.Path]))); {
		case p.Line < 1 || p.Line > lines:
			faults = append(faults, fmt.Sprintf("A problem is at %.200s:%d, and the head has no such line.", p.Path, p.Line))
		case clean(p.Text) == "":
			faults = append(faults, fmt.Sprintf("The problem at %s has no text.", p.Location))
		}
		found.Problems = append(found.Problems, task.Problem{At: p.Location, Severity: p.Severity, Text: clean(p.Text)})
	}
	if len(faults) > 0 {
		return stopf(task.Stalled, "The agent's review did not hold up: %s", firstOf(faults)).correctable(faults...)
	}
	j.result.Summary, j.result.Assessment = a.Summary, found
	return nil
}
