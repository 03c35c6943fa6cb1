package round

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/task"
)

// CheckTemplate reports what is wrong with a prompt template, as "file:line: problem".
func CheckTemplate(file, text string) error {
	_, err := prompt.ParseTemplate(file, text)
	return err
}

// readTemplate finds the issue's prompt template, if there is one, early enough that a bad one costs nothing.
func (j *job) readTemplate(ctx context.Context) (err error) {
	if j.task.Issue == nil {
		return nil
	}
	file, text := "--prompt", j.task.Issue.Template
	if text == "" && j.Config.Issues.Prompt != "" {
		file = path.Clean(j.Config.Issues.Prompt)
		if text, err = j.readRequired(ctx, file, "issues.prompt"); err != nil {
			return err
		}
	}
	if text == "" {
		return nil
	}
	if j.template, err = prompt.ParseTemplate(file, text); err != nil {
		return stopf(task.SetupFailed, "The prompt template cannot be used: %v.", err)
	}
	return nil
}

// briefIssue adds how the repository wants an issue worked on, and its pull request described.
func (j *job) briefIssue(ctx context.Context, b *prompt.Brief) (err error) {
	if j.template != nil {
		variables := prompt.Variables{Task: j.task, Config: j.Config, WorkTree: j.box.Path(j.work.WorkTree), QA: j.qa.Text}
		if b.Method, err = j.template.Render(variables); err != nil {
			return err
		}
	}
	files, err := j.work.ListTrusted(ctx)
	if err != nil {
		return err
	}
	configured := j.Config.Issues.PullTemplate
	name := path.Clean(cmp.Or(configured, prompt.PullTemplate(files)))
	found, err := j.work.ReadTrusted(ctx, []string{name})
	if err == nil && configured != "" && len(found) == 0 {
		j.Log.Warn("`issues.pullRequestTemplate` is " + configured + ", but the default branch has no such file")
	}
	b.Form = prompt.Document{Path: name, Text: found[name]}
	return err
}

// propose puts the verdict on an issue into the result. A description comes only with a commit.
func (j *job) propose(v task.Verdict) {
	j.result.Proposal.Verdict = v
	if j.result.Commit != "" {
		j.result.Proposal.Description = strings.TrimSpace(j.Secrets.Redact(j.description))
	}
}
