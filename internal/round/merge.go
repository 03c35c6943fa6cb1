package round

import (
	"context"
	"path"
	"slices"

	"github.com/org/pr-autopilot/internal/round/detect"
	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/round/workspace"
	"github.com/org/pr-autopilot/internal/task"
)

// mergeBase merges, and sorts the conflicts into the agent's, the lock files and a person's.
func (j *job) mergeBase(ctx context.Context) error {
	if !j.task.MergeBase {
		return nil
	}
	base := j.task.Base.Branch
	j.Log.Info("Merging " + base)
	merge, err := j.work.Merge(ctx)
	switch {
	case err != nil:
		return err
	case merge.Obstacle != "":
		return stopf(task.NeedsDecision, "`%s` cannot be merged: %s.", base, merge.Obstacle)
	case len(merge.Conflicts) > j.Config.Gate.MaxFiles && !slices.Contains(j.task.Allowed, task.TooLarge):
		return stopf(task.NeedsDecision, "%d files conflict with `%s`, which is more than `gate.maxFiles`.", len(merge.Conflicts), base)
	}
	for _, c := range merge.Conflicts {
		_, isLock := detect.Relock(j.work.Files(), c.Path)
		switch {
		case j.policy.Protects(c.Path):
			return stopf(task.NeedsDecision, "The protected file `%s` conflicts with `%s`.", c.Path, base)
		case c.Special != "":
			return stopf(task.NeedsDecision, "The %s `%s` conflicts with `%s`.", c.Special, c.Path, base)
		case isLock && c.BothSides && !detect.Derivable(c.Path, j.changed):
			return j.wouldUndo(c.Path, "own change to it")
		case isLock && c.BothSides:
			j.lockFiles = append(j.lockFiles, c)
		default:
			j.conflicts = append(j.conflicts, c)
		}
	}
	if len(j.conflicts) > 0 && j.task.BudgetUSD <= 0 {
		return stopf(task.Stalled, "`%s` conflicts with `%s`, and this round may only make a clean merge, with no model.", j.conflicts[0].Path, base)
	}
	if err := j.work.PreferBase(ctx, j.lockFiles); err != nil {
		return err
	}
	// The base may need packages that the head did not. A manifest that is in conflict cannot be installed yet.
	if slices.ContainsFunc(merge.Changed, detect.NamesDependencies) && !slices.ContainsFunc(j.conflicted(), detect.NamesDependencies) {
		return j.runSetup(ctx)
	}
	return nil
}

func (j *job) wouldUndo(lockFile, what string) *stop {
	return stopf(task.NeedsDecision, "`%s` conflicts with `%s`, and to regenerate it would undo this pull request's %s.", lockFile, j.task.Base.Branch, what)
}

func (j *job) conflicted() []string { return pathsOf(slices.Concat(j.lockFiles, j.conflicts)) }

func pathsOf(conflicts []workspace.Conflict) []string {
	var paths []string
	for _, c := range conflicts {
		paths = append(paths, c.Path)
	}
	return paths
}

// relock has each conflicted lock file, which holds the base's version, brought in line with the merged manifest.
func (j *job) relock(ctx context.Context) error {
	if len(j.lockFiles) == 0 {
		return nil
	}
	files := pathsOf(j.lockFiles)
	for _, file := range files {
		command, _ := detect.Relock(j.work.Files(), file)
		j.Log.Info("Regenerating " + file)
		o, err := j.shell(ctx, path.Dir(file), command)
		if err != nil {
			return err
		}
		if !o.passed() {
			return o.stop(task.NeedsDecision, "Regenerating `"+file+"` with `"+command+"`", "").correctable()
		}
	}
	if err := j.freezeOnly(ctx, files); err != nil {
		return err
	}
	if err := j.checkPins(ctx); err != nil {
		return err
	}
	if err := j.work.Restore(ctx, j.patch); err != nil {
		return err
	}
	return j.applyGate(ctx)
}

// checkPins stops if a regenerated lock file lacks a version that the pull request had locked.
func (j *job) checkPins(ctx context.Context) error {
	regenerated, err := j.work.Read(ctx, string(j.patch.Tree), pathsOf(j.lockFiles))
	if err != nil {
		return err
	}
	for _, c := range j.lockFiles {
		ancestor, head, err := j.work.HeadSide(ctx, c)
		if err != nil {
			return err
		}
		if lost := detect.LostPins(c.Path, ancestor, head, regenerated[c.Path]); len(lost) > 0 {
			return j.wouldUndo(c.Path, "choice of "+someOf(lost))
		}
	}
	return nil
}

// ownLines narrows a patch to what neither parent has in the conflicted files.
func (j *job) ownLines(ctx context.Context, patch gate.Patch) (gate.Patch, error) {
	paths := j.conflicted()
	var versions [3]map[string]string
	for i, from := range []string{string(j.patch.Tree), string(j.work.Head), string(j.work.Base)} {
		var err error
		if versions[i], err = j.work.Read(ctx, from, paths); err != nil {
			return nil, err
		}
	}
	for _, file := range paths {
		patch = patch.Resolved(file, versions[0][file], versions[1][file], versions[2][file])
	}
	return patch, nil
}
