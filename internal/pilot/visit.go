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

// visit is one run's dealings with one pull request.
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

	// What was fetched, or could not be, is kept from one reading to the next.
	lasting map[pull.Need]bool
	missed  map[pull.Need]string
	logs    logs

	report report.Visit
	// onward is what this visit leads to: an issue's pull request, or the other way round.
	onward []stop
}

func (p *Pilot) newVisit(s Subject) *visit {
	v := &visit{
		Pilot: p, run: p.Run,
		lasting: map[pull.Need]bool{}, missed: map[pull.Need]string{},
		report: report.Visit{Number: s.Number, Issue: s.Issue, DryRun: p.DryRun},
	}
	v.run.Webhook = p.WebhookURL != ""
	return v
}

// attend reads the pull request, and ends there if the last conclusion still stands.
func (v *visit) attend(ctx context.Context) error {
	defer v.logs.remove()
	if err := v.read(ctx); err != nil {
		return err
	}
	var err error
	switch {
	case policy.Settled(v.snap, v.state, v.GitHub.Now()) && !policy.InLine(v.state):
		v.report.Plan = standing(v.state)
	case v.Watch:
		err = v.watch(ctx)
	default:
		err = errors.Join(v.drive(ctx), v.configErr)
	}
	return err
}

// standing is the plan that a state concluded with.
func standing(st state.State) policy.Plan {
	return policy.Plan{Phase: st.Phase, Blockers: st.Blockers, Next: st}
}

// read takes a fresh snapshot, and the state in it.
func (v *visit) read(ctx context.Context) error {
	take := v.GitHub.Snapshot
	if v.report.Issue {
		take = v.GitHub.Issue
	}
	snap, err := take(ctx, v.report.Number)
	if err == nil && len(snap.Gaps) > 0 {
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
	v.recall()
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

func (v *visit) load(ctx context.Context) error {
	stored, err := policy.Load(v.snap)
	for len(stored.Needs) > 0 && err == nil {
		if err = v.fetch(ctx, stored.Needs); err == nil {
			stored, err = policy.Load(v.snap)
		}
	}
	if err != nil {
		return err
	}
	mine := v.comment.ID
	switch theirs := stored.State; {
	case v.saved.Serial == 0 && mine == "":
	case stored.Comment.ID != "" && stored.Comment.ID != mine:
		// Two runs each made a state comment. The older counts, so ours goes.
		v.GitHub.Apply(ctx, github.DeleteComment(mine))
	case theirs.Serial < v.saved.Serial || theirs.Serial == v.saved.Serial && theirs.Writer == v.saved.Writer:
		return nil // nobody else has written, though a read may trail our own write
	}
	v.state, v.saved, v.comment = stored.State, stored.State, stored.Comment
	return nil
}

// decide fetches whatever the decision asks for, until it asks for nothing.
func (v *visit) decide(ctx context.Context) (policy.Plan, error) {
	for {
		plan := policy.Decide(v.snap, v.state, v.config, v.GitHub.Now())
		if len(plan.Needs) == 0 {
			return plan, nil
		}
		if err := v.fetch(ctx, plan.Needs); err != nil {
			return policy.Plan{}, err
		}
	}
}
