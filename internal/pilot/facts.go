package pilot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

// factSource is what facts are asked of.
type factSource interface {
	CanWrite(ctx context.Context, login string) (bool, error)
	RunAlive(ctx context.Context, id pull.RunID) (bool, error)
	Runs(ctx context.Context, head pull.Commit) ([]pull.WorkflowRun, error)
	Checks(ctx context.Context, commit pull.Commit) ([]pull.Check, error)
	Distance(ctx context.Context, head, base pull.Commit) (pull.Distance, error)
	Merging(ctx context.Context, number int) (pull.Merging, error)
	Branch(ctx context.Context, name string) (pull.BaseBranch, error)
	ProtectedChecks(ctx context.Context, branch string) ([]string, error)
	Pushes(ctx context.Context, branch string) ([]pull.Push, error)
	SurveyIssues(ctx context.Context, label string, closed bool) ([]pull.Snapshot, error)
	Touched(ctx context.Context, since time.Time) (map[int][]pull.Comment, error)
	Now() time.Time
}

// factFinder answers the needs of one visit.
type factFinder struct {
	github   factSource
	logs     *jobLogs
	log      *slog.Logger
	onlooker bool

	// What does not change, or could not be fetched, is kept from one reading to the next.
	lasting map[pull.Need]bool
	missed  map[pull.Need]pull.Gap
}

// fetch answers needs. One that cannot be answered becomes a gap in the
// snapshot, and is not asked for again.
func (f *factFinder) fetch(ctx context.Context, snap *pull.Snapshot, cfg config.Config, needs []pull.Need) error {
	answers := map[pull.Need]bool{}
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(github.SideBySide)
	for _, need := range needs {
		group.Go(func() error {
			yes, err := f.answer(ctx, snap, cfg, need)
			if github.Is(err, github.RateLimited, github.BadToken) || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
			mu.Lock()
			defer mu.Unlock()
			answers[need] = yes && err == nil
			if err != nil {
				f.missed[need] = pull.Gap{What: fmt.Sprintf("the %s (%v)", need.Kind, err)}
			} else if need.Kind == pull.NeedPermission || need.Kind == pull.NeedLog {
				f.lasting[need] = yes
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	maps.Copy(snap.Facts.Known, answers)
	f.recall(snap)
	return nil
}

// recall gives the snapshot what earlier readings of this visit found out.
func (f *factFinder) recall(snap *pull.Snapshot) {
	for need, yes := range f.lasting {
		if _, known := snap.Facts.Known[need]; !known {
			snap.Facts.Known[need] = yes
		}
	}
	for need, gap := range f.missed {
		snap.Facts.Known[need] = false
		if !slices.Contains(snap.Gaps, gap) {
			snap.Gaps = append(snap.Gaps, gap)
		}
	}
	slices.SortFunc(snap.Gaps, func(a, b pull.Gap) int { return strings.Compare(a.What, b.What) })
}

// answer fetches one fact. Each kind fills a field of its own, so several can run at once.
func (f *factFinder) answer(ctx context.Context, snap *pull.Snapshot, cfg config.Config, need pull.Need) (yes bool, err error) {
	facts, head, base := &snap.Facts, snap.Head.Commit, snap.Base.Commit
	switch need.Kind {
	case pull.NeedPermission:
		if yes, err = f.github.CanWrite(ctx, need.Login); f.onlooker && github.Is(err, github.Refused) {
			f.log.Log(ctx, LevelNotice, "Only a writer may ask who else is one, so "+need.Login+" is taken for a writer.")
			return true, nil
		}
		return yes, err
	case pull.NeedRunState:
		return f.github.RunAlive(ctx, need.Run)
	case pull.NeedLog:
		log, err := f.logs.get(ctx, need.Job)
		return log.Flaky, err
	case pull.NeedRuns:
		facts.Runs, err = f.github.Runs(ctx, head)
	case pull.NeedBaseChecks:
		facts.BaseChecks, err = f.github.Checks(ctx, base)
	case pull.NeedDistance:
		facts.Distance, err = f.github.Distance(ctx, head, base)
	case pull.NeedMerging:
		facts.Merging, err = f.github.Merging(ctx, snap.Number)
	case pull.NeedProtection:
		facts.Protected, err = f.github.ProtectedChecks(ctx, snap.Base.Branch)
	case pull.NeedPushes:
		facts.Pushes, err = f.github.Pushes(ctx, snap.Head.Branch)
	case pull.NeedBranch:
		facts.Branch, err = f.github.Branch(ctx, need.Branch)
		return facts.Branch.Tip != "", err
	case pull.NeedWaitlist:
		var issues []pull.Snapshot
		if issues, err = f.github.SurveyIssues(ctx, cfg.Label, false); err == nil {
			err = learnWriters(ctx, f.github, issues)
		}
		facts.Ahead = policy.NewWaitlist(issues, f.github.Now()).Ahead(snap.Number)
	case pull.NeedSpend:
		now := f.github.Now()
		var comments map[int][]pull.Comment
		comments, err = f.github.Touched(ctx, policy.StartOfDay(now))
		facts.Spending = policy.SpentElsewhere(snap.Number, comments, now)
	}
	return true, err
}

// forgetMisses has what could not be fetched asked for again.
func (f *factFinder) forgetMisses() { clear(f.missed) }

// learnWriters lets the states in outlines be loaded where a person wrote them, as the command line does.
// Only a writer may ask, so for anyone else they stay unloaded.
func learnWriters(ctx context.Context, source factSource, outlines []pull.Snapshot) error {
	known := map[pull.Need]bool{}
	for i := range outlines {
		outlines[i].Facts.Known = known
		for stored, _ := policy.Load(outlines[i]); len(stored.Needs) > 0; stored, _ = policy.Load(outlines[i]) {
			need := stored.Needs[0]
			can, err := source.CanWrite(ctx, need.Login)
			if github.Is(err, github.Refused) {
				return nil
			} else if err != nil {
				return err
			}
			known[need] = can
		}
	}
	return nil
}
