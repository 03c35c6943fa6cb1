package pilot

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

// fetch answers needs. One that cannot be answered becomes a gap in the
// snapshot, and is not asked for again.
func (v *visit) fetch(ctx context.Context, needs []pull.Need) error {
	answers := map[pull.Need]bool{}
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(github.SideBySide)
	for _, need := range needs {
		group.Go(func() error {
			yes, err := v.answer(ctx, need)
			if github.Is(err, github.RateLimited, github.BadToken) || ctx.Err() != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			answers[need] = yes && err == nil
			if err != nil {
				v.missed[need] = fmt.Sprintf("the %s (%v)", need.Kind, err)
			} else if need.Kind == pull.NeedPermission || need.Kind == pull.NeedLog {
				v.lasting[need] = yes
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	maps.Copy(v.snap.Facts.Known, answers)
	v.recall()
	return nil
}

// recall gives the snapshot what earlier readings of this visit found out.
func (v *visit) recall() {
	for need, yes := range v.lasting {
		if _, known := v.snap.Facts.Known[need]; !known {
			v.snap.Facts.Known[need] = yes
		}
	}
	for need, gap := range v.missed {
		v.snap.Facts.Known[need] = false
		if !slices.Contains(v.snap.Gaps, gap) {
			v.snap.Gaps = append(v.snap.Gaps, gap)
		}
	}
	slices.Sort(v.snap.Gaps)
}

// answer fetches one fact. Each kind fills a field of its own, so several can run at once.
func (v *visit) answer(ctx context.Context, need pull.Need) (yes bool, err error) {
	facts, head, base := &v.snap.Facts, v.snap.Head.Commit, v.snap.Base.Commit
	switch need.Kind {
	case pull.NeedPermission:
		if yes, err = v.GitHub.CanWrite(ctx, need.Login); v.Onlooker && v.DryRun && github.Is(err, github.Refused) {
			v.Log.Log(ctx, LevelNotice, "Only a writer may ask who else is one, so "+need.Login+" is taken for a writer.")
			return true, nil
		}
		return yes, err
	case pull.NeedRunState:
		return v.GitHub.RunAlive(ctx, need.Run)
	case pull.NeedLog:
		return v.readLog(ctx, need.Check).Flaky, nil
	case pull.NeedRuns:
		facts.Runs, err = v.GitHub.Runs(ctx, head)
	case pull.NeedBaseChecks:
		facts.BaseChecks, err = v.GitHub.Checks(ctx, base)
	case pull.NeedDistance:
		facts.Distance, err = v.GitHub.Distance(ctx, head, base)
	case pull.NeedMerging:
		facts.Merging, err = v.GitHub.Merging(ctx, v.snap.Number)
	case pull.NeedBranch:
		facts.Branch, err = v.GitHub.Branch(ctx, need.Branch)
		return facts.Branch.Tip != "", err
	case pull.NeedQueue:
		var issues []pull.Snapshot
		issues, err = v.GitHub.SurveyIssues(ctx, v.config.Label)
		facts.Ahead = policy.NewLine(issues, v.GitHub.Now()).Ahead(v.snap.Number)
	case pull.NeedSpend:
		now := v.GitHub.Now()
		var comments map[int][]pull.Comment
		comments, err = v.GitHub.Touched(ctx, policy.StartOfDay(now))
		facts.SpentToday = policy.SpentElsewhere(v.snap.Repository, v.snap.Number, comments, now)
	}
	return true, err
}
