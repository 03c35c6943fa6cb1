package round

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

const (
	maxSummary   = 72
	maxBodyLine  = 200
	maxBodyLines = 20
)

// commit makes the commit, if anything changed, and only then puts the verdicts into the result.
func (j *job) commit(ctx context.Context) (err error) {
	if j.changesNothing() {
		j.result.Summary = j.oneLine(j.result.Summary, maxSummary)
	} else {
		j.result.Summary = j.summary()
		j.result.Message, j.result.Parents = j.message(), j.work.Parents()
		if j.result.Commit, err = j.work.Commit(ctx, j.patch.Tree, j.Author, j.result.Message); err != nil {
			return err
		}
		j.result.Tree, j.result.Merged = string(j.patch.Tree), j.work.Merging()
	}
	j.result.Verdicts, j.result.Repairs = map[pull.FindingID]task.Verdict{}, map[string]task.Verdict{}
	for _, item := range j.items {
		v := j.verdicts[item.ID]
		v.Explanation, v.Test = j.Secrets.Redact(v.Explanation), j.Secrets.Redact(v.Test)
		switch {
		case item.Issue != nil:
			j.propose(v)
		case item.Finding != nil:
			j.result.Verdicts[item.Finding.ID] = v
		case item.Failure != nil && len(item.Failure.Names) > 0:
			j.result.Repairs[item.Failure.Names[0]] = v
		}
	}
	return nil
}

func (j *job) summary() string {
	fixedMore := false
	for _, item := range j.items {
		fixedMore = fixedMore || item.Conflict == nil && j.verdicts[item.ID].Outcome == task.Fixed
	}
	if j.work.Merging() && !fixedMore {
		return j.mergeLine()
	}
	fallback := "Address review findings and failed checks"
	if j.task.Issue != nil {
		fallback = j.oneLine(j.task.Title, maxSummary)
	}
	return cmp.Or(j.oneLine(j.result.Summary, maxSummary), fallback)
}

func (j *job) mergeLine() string {
	return fmt.Sprintf("Merge %s into %s", j.task.Base.Branch, j.task.Head.Branch)
}

// message defuses the model's words and the branches' names. The subject's form is the repository's own.
func (j *job) message() string {
	fill := strings.NewReplacer("{summary}", text.Plain(j.result.Summary).String(), "{number}", strconv.Itoa(j.task.Number))
	paragraphs := []string{fill.Replace(j.Config.Commit.Subject)}

	var body []string
	if j.work.Merging() && j.result.Summary != j.mergeLine() {
		body = append(body, "- "+j.mergeLine())
	}
	for _, item := range j.items {
		if v := j.verdicts[item.ID]; v.Outcome == task.Fixed {
			body = append(body, "- "+j.oneLine(v.Explanation, maxBodyLine))
		}
	}
	if extra := len(body) - maxBodyLines; extra > 0 {
		body = append(body[:maxBodyLines], fmt.Sprintf("- and %d more", extra))
	}
	if len(body) > 0 {
		paragraphs = append(paragraphs, text.Plain(strings.Join(body, "\n")).String())
	}

	trailers := task.Trailer + strconv.Itoa(j.task.Number) + "\n"
	if j.Config.Commit.Signoff {
		trailers += fmt.Sprintf("Signed-off-by: %s <%s>\n", j.Author.Name, j.Author.Email)
	}
	return strings.Join(append(paragraphs, trailers), "\n\n")
}

// oneLine redacts before it cuts, since half a secret would not be found.
func (j *job) oneLine(s string, limit int) string {
	return text.Cut(strings.Join(strings.Fields(j.Secrets.Redact(s)), " "), limit)
}
