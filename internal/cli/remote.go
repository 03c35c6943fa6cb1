package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/setup"
)

// pausedVariable is the one that the workflow feeds to the `paused` input.
const pausedVariable = "PR_AUTOPILOT_PAUSED"

// remote is a repository on GitHub, with the user logged in.
type remote struct {
	*terminal
	client *github.Client
	repo   pull.Repository
	// workflows are those of the default branch.
	workflows setup.Workflows
	// blind is set once the user has been told that they cannot see a pause.
	blind bool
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

// item is a pull request or an issue that the user named.
type item struct {
	*remote
	github.Item
	number int
}

func (t *terminal) find(ctx context.Context, typed string) (item, error) {
	ref, err := parseReference(typed)
	if err != nil {
		return item{}, err
	}
	r, err := t.connect(ctx, ref.repo)
	if err != nil {
		return item{}, err
	}
	found, err := r.client.Lookup(ctx, ref.number)
	return item{r, found, ref.number}, err
}

func (i item) String() string { return fmt.Sprintf("%s#%d", i.repo.Name, i.number) }

// target names it in the user's name, which starts tracking.
func (i item) target() pilot.Target {
	return pilot.Target{Subjects: []pilot.Subject{{Number: i.number, Issue: i.Issue}}, Dispatcher: i.repo.Viewer}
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

// pilot is good for one flight: it knows the pause as it is now, and its lease is its own.
func (r *remote) pilot(ctx context.Context, log *slog.Logger) (*pilot.Pilot, error) {
	paused, err := r.client.Variable(ctx, pausedVariable)
	if github.Is(err, github.Refused) {
		if !r.blind {
			log.Log(ctx, pilot.LevelNotice, fmt.Sprintf("`%s` may not read the repository's variables, so a pause is not seen.", r.client.Token().Name))
		}
		r.blind, err = true, nil
	}
	return &pilot.Pilot{
		GitHub:     r.client,
		Round:      round.Env{Secrets: r.secrets, Log: log},
		Run:        pull.Run{Holder: rand.Text(), Paused: isOn(paused)},
		ConfigPath: r.configPath, Log: log, Mask: r.secrets.Add,
	}, err
}

// judge flies without writing.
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

func isOn(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(strings.TrimSpace(value)))
}
