package round

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/round/sandbox"
	"github.com/org/pr-autopilot/internal/task"
)

// listItems puts conflicts first: nothing builds until they are settled.
func (j *job) listItems(ctx context.Context) error {
	if j.task.Issue != nil {
		j.items = append(j.items, task.Item{ID: "I1", Issue: j.task.Issue})
	}
	for i, c := range j.conflicts {
		conflict, err := j.work.Explain(ctx, c)
		if err != nil {
			return err
		}
		j.items = append(j.items, task.Item{ID: fmt.Sprint("M", i+1), Conflict: &conflict})
	}
	for i, failure := range j.task.Failures {
		if info, err := os.Stat(failure.LogFile); err != nil || !info.Mode().IsRegular() {
			failure.LogFile = ""
		} else if failure.LogFile, err = filepath.Abs(failure.LogFile); err != nil {
			return err
		}
		j.items = append(j.items, task.Item{ID: fmt.Sprint("C", i+1), Failure: &failure})
	}
	for i, finding := range j.task.Findings {
		j.items = append(j.items, task.Item{ID: fmt.Sprint("F", i+1), Finding: &finding})
	}
	return nil
}

// briefMounts show the agent the files that its brief names.
func (j *job) briefMounts() []sandbox.Mount {
	mounts := []sandbox.Mount{{Path: j.overflowFile()}}
	for _, item := range j.items {
		if item.Failure != nil && item.Failure.LogFile != "" {
			mounts = append(mounts, sandbox.Mount{Path: item.Failure.LogFile})
		}
	}
	return mounts
}

// brief gathers what the agent is told: its standing instructions, and the first message.
func (j *job) brief(ctx context.Context) (instructions, message string, err error) {
	var places []string
	for _, finding := range j.task.Findings {
		places = append(places, finding.At.Path)
	}
	var both errgroup.Group
	both.Go(func() (err error) {
		instructions, err = j.instructions(ctx, slices.Concat(j.changed, places))
		return err
	})
	both.Go(func() (err error) {
		message, err = j.firstMessage(ctx, places)
		return err
	})
	err = both.Wait()
	return instructions, message, err
}

func (j *job) firstMessage(ctx context.Context, places []string) (_ string, err error) {
	b := prompt.Brief{
		Task: j.task, Items: j.items, Revisions: j.work.Revisions, Changed: j.changed,
		QA: j.qa.Text, Relocked: pathsOf(j.lockFiles), Merging: j.work.Merging(),
	}
	if b.Code, err = j.work.Read(ctx, string(j.work.Head), places); err != nil {
		return "", err
	}
	if b.Graph, err = j.findGraph(); err != nil {
		return "", err
	}
	switch {
	case j.task.Issue != nil:
		err = j.briefIssue(ctx, &b)
	case j.task.Review != nil:
		b.Change, err = j.changeUnderReview(ctx)
	}
	return j.Secrets.Redact(b.String()), err
}
