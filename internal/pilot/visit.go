package pilot

import (
	"context"
	"errors"
	"fmt"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

// visit is one run's dealings with one pull request or issue.
type visit struct {
	*Pilot
	run          pull.Run
	unprivileged bool
	mayBeHanded  bool
	maySleep     bool

	snap      pull.Snapshot
	config    config.Config
	configErr error
	// state is ahead of saved by the outcomes that are not written yet.
	state, saved state.State
	comment      pull.Comment
	// untaken holds the steps of the last plan that a fault kept from being taken.
	untaken policy.Plan

	facts *factFinder
	logs  *jobLogs

	report report.Visit
	// onward is what this visit leads to: an issue's pull request, or the other way round.
	onward []errand
}

func (p *Pilot) newVisit(s Subject) *visit {
	v := &visit{Pilot: p, run: p.Run, report: report.Visit{Number: s.Number, Issue: s.Issue, DryRun: p.DryRun}}
	v.run.Webhook = p.WebhookURL != ""
	v.logs = &jobLogs{github: p.GitHub, dir: p.TempDir, log: p.Log, fetched: map[pull.JobID]jobLog{}}
	v.facts = &factFinder{
		github: p.GitHub, logs: v.logs, log: p.Log, onlooker: p.Onlooker && p.DryRun,
		lasting: map[pull.Need]bool{}, missed: map[pull.Need]pull.Gap{},
	}
	return v
}

// attend reads the pull request, and ends there if the last conclusion still stands.
func (v *visit) attend(ctx context.Context) error {
	defer v.logs.remove()
	if err := v.read(ctx); err != nil {
		return err
	}
	switch {
	case policy.Settled(v.snap, v.state, v.GitHub.Now()) && !policy.OnWaitlist(v.state):
		v.report.Plan = policy.Standing(v.state)
		return nil
	case v.Watch:
		return v.watch(ctx)
	default:
		return errors.Join(v.drive(ctx), v.configErr)
	}
}

// read takes a fresh snapshot, and the state in it.
func (v *visit) read(ctx context.Context) error {
	take := v.GitHub.Snapshot
	if v.report.Issue {
		take = v.GitHub.Issue
	}
	snap, err := take(ctx, v.report.Number)
	if err == nil && len(snap.Gaps) > 0 && snap.Gaps.Remedy() == "" {
		snap, err = take(ctx, v.report.Number) // a gap is often a passing time-out
	}
	if errors.Is(err, github.ErrIssue) {
		return fmt.Errorf("#%d is an issue; `pr` takes the number of a pull request, and `issue` that of an issue", v.report.Number)
	}
	if err != nil {
		return err
	}
	if v.mayBeHanded && snap.Repository.IsUs(v.run.Dispatcher) {
		v.run.Dispatcher = pull.Actor{} // the watch job started this run
	}
	v.config, v.configErr = v.parseConfig(snap.Repository)
	if v.run.ConfigError = ""; v.configErr != nil {
		v.run.ConfigError = v.configErr.Error()
	}
	snap.Run = v.run
	v.snap, v.report.Title, v.report.URL, v.report.Head = snap, snap.Title, snap.URL, snap.Head.Commit
	v.facts.recall(&v.snap)
	return v.load(ctx)
}

// parseConfig falls back on the defaults, so that a broken file untracks nothing.
func (p *Pilot) parseConfig(repo pull.Repository) (config.Config, error) {
	if repo.ConfigUnread {
		return config.Default(), fmt.Errorf("%s: GitHub does not give its text; save it as UTF-8, and keep it small", p.ConfigPath)
	}
	cfg, err := config.Parse(p.ConfigPath, []byte(repo.Config), reviewer.Names())
	if err != nil {
		return config.Default(), err
	}
	return cfg, nil
}

func (v *visit) decide(ctx context.Context) (plan policy.Plan, err error) {
	err = v.supply(ctx, func() []pull.Need {
		plan = policy.Decide(v.snap, v.state, v.config, v.GitHub.Now())
		return plan.Needs
	})
	return plan, err
}

// supply fetches the facts that a question to policy needs, and asks it again, until it needs none.
func (v *visit) supply(ctx context.Context, ask func() []pull.Need) error {
	for needs := ask(); len(needs) > 0; needs = ask() {
		if err := v.facts.fetch(ctx, &v.snap, v.config, needs); err != nil {
			return err
		}
	}
	return nil
}
