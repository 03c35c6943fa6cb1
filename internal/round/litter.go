package round

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/gate"
)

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
	again, err := j.shell(ctx, ".", j.qa.Text)
	if err != nil || again.passed() != j.result.QA.Passed {
		return err
	}
	made := slices.DeleteFunc(suspects, func(path string) bool {
		_, err := fs.Lstat(j.work.Files(), path)
		return err != nil
	})
	if len(made) > 0 {
		j.Log.Info("Leaving out what QA itself writes: " + someOf(made))
	}
	if err := j.work.Remove(made); err != nil {
		return err
	}
	return j.freezeOnly(ctx, made)
}

// someOf names the first few paths, and counts the rest.
func someOf(paths []string) string {
	const most = 3
	named := "`" + strings.Join(paths[:min(most, len(paths))], "`, `") + "`"
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", named, len(paths)-most)
	}
	return named
}
