package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/setup"
)

// remote is a repository on GitHub, with the user logged in.
type remote struct {
	*terminal
	client *github.Client
	repo   pull.Repository
	// workflows are those of the default branch.
	workflows setup.Workflows

	toldOfUnseenPause bool
}

// connect takes a name as locate does.
func (t *terminal) connect(ctx context.Context, name string) (*remote, error) {
	opts, err := t.locate(name)
	if err != nil {
		return nil, err
	}
	r := &remote{terminal: t}
	if r.client, err = github.New(opts); err != nil {
		return nil, err
	}
	r.repo, err = r.client.Repository(ctx)
	if github.Is(err, github.NotFound) {
		return nil, fmt.Errorf("there is no repository %s that `%s` can see; check the name, and the token's access", opts.Repository, opts.Token.Name)
	} else if err != nil {
		return nil, err
	}
	files, err := r.client.Folder(ctx, setup.WorkflowDir)
	if err != nil {
		return nil, err
	}
	r.workflows = setup.ParseWorkflows(files)
	opts.Workflow = r.workflows.OurPath()
	t.logger().Debug(fmt.Sprintf("%s, as %s with `%s`", r.repo.URL, r.repo.Viewer, opts.Token.Name))
	r.client, err = github.New(opts)
	return r, err
}

// refresh reads the config again, for a command that keeps running. Failing that, the last reading serves.
func (r *remote) refresh(ctx context.Context) {
	if repo, err := r.client.Repository(ctx); err == nil {
		r.repo = repo
	}
}

// config is that of the default branch, as last read.
func (r *remote) config() (config.Config, error) {
	if r.repo.Config == "" && r.configPath != config.Path {
		return config.Default(), fmt.Errorf("%s has no %s on its default branch; --config names a file there, so push it first", r.repo.Name, r.configPath)
	}
	return parseConfig(r.configPath, []byte(r.repo.Config))
}

// needWriter refuses early what GitHub would let through and the autopilot would then ignore.
func (r *remote) needWriter(ctx context.Context) error {
	if r.repo.Viewer.Bot {
		return nil // its rights are in its token
	}
	can, err := r.client.CanWrite(ctx, r.repo.Viewer.Login)
	if !can && (err == nil || github.Is(err, github.Refused)) {
		return fmt.Errorf("%s has no write access to %s, and only writers may direct the autopilot; `check` and `status` need none", r.repo.Viewer, r.repo.Name)
	}
	return err
}

// pilot is good for one target: it knows the pause as it is now, and its lease is its own.
func (r *remote) pilot(ctx context.Context, log *slog.Logger) (*pilot.Pilot, error) {
	paused, err := r.paused(ctx, log)
	return &pilot.Pilot{
		GitHub:     r.client,
		Round:      round.Env{Secrets: r.secrets, Log: log},
		Run:        pull.Run{Holder: rand.Text(), Paused: paused},
		ConfigPath: r.configPath, Log: log, Mask: r.secrets.Add,
	}, err
}

// judge says what is due for a target, and writes nothing.
func (r *remote) judge(ctx context.Context, target pilot.Target) ([]report.Visit, error) {
	p, err := r.pilot(ctx, r.logger())
	if err != nil {
		return nil, err
	}
	p.DryRun, p.Onlooker = true, true
	visits, err := p.Handle(ctx, target)
	if _, broken := r.config(); err == nil {
		err = broken
	}
	return visits, err
}

// tracked judges all that is tracked, in the order of their numbers.
func (r *remote) tracked(ctx context.Context) ([]report.Visit, error) {
	target := everything()
	target.Unlimited = true
	visits, err := r.judge(ctx, target)
	slices.SortFunc(visits, func(a, b report.Visit) int { return a.Number - b.Number })
	return slices.DeleteFunc(visits, func(v report.Visit) bool { return !isTracked(v) }), err
}

func everything() pilot.Target { return pilot.Target{Surveys: []github.Filter{{}}} }

// isTracked includes an issue that is passed over, since its blocker says why.
func isTracked(v report.Visit) bool {
	return v.Plan.Phase != pull.Untracked || len(v.Plan.Blockers) > 0
}
