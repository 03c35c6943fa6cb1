package round

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

// test runs all that executes a patch which has passed the gate.
func (j *job) test(ctx context.Context) error {
	if j.patch.Diff == "" && !j.work.Merging() {
		return nil
	}
	ignored, err := j.work.DropIgnored(ctx)
	if err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{j.relock, j.checkProgress, j.runQA, j.runRegressionTests} {
		err := step(ctx)
		if s, ok := errors.AsType[*stop](err); ok && len(s.problems) > 0 {
			if len(ignored) > 0 {
				s.problems = append(s.problems, "Git ignores these, so they cannot be committed and were removed first: "+firstOf(ignored))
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
	j.result.QA = task.QA{Command: j.qa.text}
	if j.qa.text == "" {
		return nil
	}
	j.Log.Info("Running QA: " + j.qa.String())
	unexplained, err := j.unexplainedFiles()
	if err != nil {
		return err
	}
	with, err := j.shell(ctx, ".", j.qa.text)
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
	if j.qa.detected {
		if err := j.work.RestoreHead(ctx); err != nil {
			return err
		}
		without, err := j.shell(ctx, ".", j.qa.text)
		if err != nil {
			return err
		}
		if !without.passed() {
			j.Log.Warn("QA fails without the change too, so the change is not verified")
			return j.work.Restore(ctx, j.patch)
		}
	}
	refusal := with.stop(task.QAFailed, "QA ("+j.qa.String()+")", "")
	refusal.problems = []string{refusal.Reason}
	return refusal
}

// unexplainedFiles gives the time of each new file that no verdict cites.
func (j *job) unexplainedFiles() (map[string]time.Time, error) {
	patch, err := gate.Parse(j.patch.Diff)
	times := map[string]time.Time{}
	for _, f := range patch {
		if info, err := fs.Lstat(j.work.Files(), f.Path); err == nil && f.OldPath == "" && !j.cited(f.Path) {
			times[f.Path] = info.ModTime()
		}
	}
	return times, err
}

func (j *job) cited(path string) bool {
	for _, v := range j.verdicts {
		if slices.ContainsFunc(v.Evidence, func(at pull.Location) bool { return at.Path == path }) {
			return true
		}
	}
	return false
}

// dropQAOutput takes out of the patch what the agent left behind by running QA itself.
// A formatter rewrites real files too, so the proof is that QA makes a file anew and ends the same way.
// Generated source is known by the files of its type beside it, and stays.
func (j *job) dropQAOutput(ctx context.Context, before map[string]time.Time) error {
	var suspects []string
	for path, modified := range before {
		if info, err := fs.Lstat(j.work.Files(), path); err == nil && !info.ModTime().Equal(modified) {
			suspects = append(suspects, path)
		}
	}
	suspects, err := j.work.Unlike(ctx, suspects)
	if len(suspects) == 0 || err != nil {
		return err
	}
	if err := errors.Join(j.work.Restore(ctx, j.patch), j.work.Remove(suspects)); err != nil {
		return err
	}
	again, err := j.shell(ctx, ".", j.qa.text)
	if err != nil || again.passed() != j.result.QA.Passed {
		return err
	}
	made := slices.DeleteFunc(suspects, func(path string) bool {
		_, err := fs.Lstat(j.work.Files(), path)
		return err != nil
	})
	if len(made) > 0 {
		j.Log.Info("Leaving out what QA itself writes: " + firstOf(made))
	}
	if err := j.work.Remove(made); err != nil {
		return err
	}
	j.patch, err = j.work.FreezeOnly(ctx, made)
	return err
}
