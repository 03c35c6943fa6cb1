package round

import (
	"context"
	"strings"

	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/task"
)

// runRegressionTests keeps a verdict's test only if it fails without the fix and passes with it.
func (j *job) runRegressionTests(ctx context.Context) error {
	proved := map[string]bool{}
	for _, item := range j.items {
		v := j.verdicts[item.ID]
		if v.Test == "" {
			continue
		}
		if _, tried := proved[v.Test]; !tried {
			var err error
			if proved[v.Test], err = j.prove(ctx, item.ID, v.Test); err != nil {
				return err
			}
		}
		if !proved[v.Test] {
			v.Test = ""
			j.verdicts[item.ID] = v
		}
	}
	return nil
}

// prove refuses a test that fails with the fix. One that passes without it only shows nothing.
func (j *job) prove(ctx context.Context, id, command string) (bool, error) {
	j.Log.Info("Running the regression test for " + id)
	if err := j.work.Restore(ctx, j.patch); err != nil {
		return false, err
	}
	with, err := j.shell(ctx, ".", command)
	if err != nil {
		return false, err
	}
	if !with.passed() {
		return false, with.stop(task.QAFailed, "The regression test for "+id+" ("+script{Text: command}.String()+")", "").correctable()
	}
	fix, err := j.fixPaths(command)
	if err != nil || len(fix) == 0 {
		return false, err
	}
	if err := j.work.RestoreWithout(ctx, j.patch, fix); err != nil {
		return false, err
	}
	without, err := j.shell(ctx, ".", command)
	return without.failed(), err
}

// fixPaths lists the files of the patch that are not the test. Conflicted ones are left
// out too: with their markers back, any test would fail.
func (j *job) fixPaths(command string) ([]string, error) {
	patch, err := gate.Parse(j.patch.Diff)
	keep := map[string]bool{}
	for _, path := range j.conflicted() {
		keep[path] = true
	}
	var paths []string
	for _, f := range patch {
		newScript := f.OldPath == "" && strings.Contains(command, f.Path)
		if !gate.IsTest(f.Path) && !newScript && !keep[f.Path] {
			paths = append(paths, f.Paths()...)
		}
	}
	return paths, err
}
