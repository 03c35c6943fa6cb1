package round

import (
	"context"
	"slices"

	"github.com/org/pr-autopilot/internal/task"
)

// test runs all that executes a patch which has passed the gate.
func (j *job) test(ctx context.Context) error {
	if j.changesNothing() {
		return nil
	}
	ignored, err := j.work.DropIgnored(ctx)
	if err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{j.relock, j.checkProgress, j.runQA, j.runRegressionTests} {
		err := step(ctx)
		if s, ok := asRefusal(err); ok {
			if len(ignored) > 0 {
				s.problems = append(s.problems, "Git ignores these, so they cannot be committed and were removed first: "+someOf(ignored))
			}
			if err := j.work.Restore(ctx, j.patch); err != nil {
				return err
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *job) checkProgress(context.Context) error {
	if j.patch.Tree != j.work.HeadTree && slices.Contains(j.task.PushedTrees, string(j.patch.Tree)) {
		return stopf(task.Oscillating, "The change would bring back exactly the files that an earlier round pushed.")
	}
	return nil
}

func (j *job) runQA(ctx context.Context) error {
	j.result.QA = task.QA{Command: j.qa.Text}
	if j.qa.Text == "" {
		return nil
	}
	j.Log.Info("Running QA: " + j.qa.String())
	unexplained, err := j.unexplainedFiles()
	if err != nil {
		return err
	}
	with, err := j.shell(ctx, ".", j.qa.Text)
	if err != nil {
		return err
	}
	if j.result.QA.Passed = with.passed(); !with.passed() {
		if err := j.blame(ctx, with); err != nil {
			return err
		}
	}
	return j.dropQAOutput(ctx, unexplained)
}

// blame refuses the patch for a failure, unless the command is only our guess and fails without the patch too.
func (j *job) blame(ctx context.Context, with outcome) error {
	if j.qa.Detected {
		if err := j.work.RestoreHead(ctx); err != nil {
			return err
		}
		without, err := j.shell(ctx, ".", j.qa.Text)
		if err != nil {
			return err
		}
		if !without.passed() {
			j.Log.Warn("QA fails without the change too, so the change is not verified")
			return j.work.Restore(ctx, j.patch)
		}
	}
	return with.stop(task.QAFailed, "QA ("+j.qa.String()+")", "").correctable()
}
