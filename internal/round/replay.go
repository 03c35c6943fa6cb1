package round

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// replay puts an earlier job's patch and verdicts through the gate and the tests, on this job's head.
func (j *job) replay(ctx context.Context, earlier *job) error {
	j.Log.Info("Applying the change again on " + j.task.Head.Commit.Short())
	was := earlier.result
	j.result = task.Result{Summary: was.Summary, UsedModel: was.UsedModel, CostUSD: was.CostUSD, BlockedHosts: was.BlockedHosts}
	j.description = earlier.description
	if err := j.prepare(ctx); err != nil {
		return err
	}
	if !slices.Equal(j.conflicted(), earlier.conflicted()) {
		return stopf(task.Stalled, "The new head has other conflicts.")
	}
	applies, err := j.work.Apply(ctx, earlier.patch.Diff)
	if err != nil {
		return err
	}
	if !applies {
		return stopf(task.Stalled, "The change does not apply to the new head.")
	}
	if err := j.freeze(ctx); err != nil {
		return err
	}
	if err := j.applyGate(ctx); err != nil {
		return err
	}
	if err := j.carryVerdicts(ctx, earlier); err != nil {
		return err
	}
	if err := j.test(ctx); err != nil {
		return err
	}
	return j.commit(ctx)
}

// carryVerdicts moves each verdict's evidence to where those lines are now. It stops if what a verdict rests on is gone.
func (j *job) carryVerdicts(ctx context.Context, earlier *job) error {
	var paths []string
	for _, v := range earlier.verdicts {
		for _, at := range v.Evidence {
			paths = append(paths, at.Path)
		}
	}
	before, err := earlier.work.Read(ctx, string(earlier.patch.Tree), paths)
	if err != nil {
		return err
	}
	after, err := j.work.Read(ctx, string(j.patch.Tree), paths)
	if err != nil {
		return err
	}
	j.verdicts = maps.Clone(earlier.verdicts)
	for id, v := range j.verdicts {
		if v.Commit != "" && !slices.ContainsFunc(j.work.Revisions, func(r task.Revision) bool { return r.Commit == v.Commit }) {
			return stopf(task.Stalled, "The new head no longer has %s.", v.Commit.Short())
		}
		v.Evidence = slices.Clone(v.Evidence)
		for i, at := range v.Evidence {
			line, found := followLine(before[at.Path], after[at.Path], at.Line)
			if !found {
				return stopf(task.Stalled, "The new head changes %s, which a verdict cites.", at)
			}
			v.Evidence[i].Line = line
		}
		j.verdicts[id] = v
	}
	return nil
}

// followLine finds the nearest line of a new text that reads as a line of the old one did.
func followLine(before, after string, line int) (int, bool) {
	old, lines := strings.Split(before, "\n"), strings.Split(after, "\n")
	if line < 1 || line > len(old) {
		return line, true
	}
	for distance := range max(line, len(lines)) {
		for _, n := range []int{line + distance, line - distance} {
			if n >= 1 && n <= len(lines) && lines[n-1] == old[line-1] {
				return n, true
			}
		}
	}
	return 0, false
}
