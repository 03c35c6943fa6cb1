package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/org/pr-autopilot/internal/cli/scratch"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/round/proxy"
)

const driveHelp = "The model's key comes from ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN. Commits and comments\n" +
	"are made as you, and your checkout is never touched. Ctrl+C stops, and the next run goes on."

const maxTemplate = 1 << 20

// driveFlags are those of run and ship.
type driveFlags struct {
	once, dryRun, asJSON bool
	prompt, claudePath   string
}

func (f *driveFlags) addTo(flags *pflag.FlagSet) {
	flags.BoolVar(&f.once, "once", false, "do what is due now, and wait for nothing")
	flags.BoolVar(&f.dryRun, "dry-run", false, "say what would be done, and write nothing")
	flags.BoolVar(&f.asJSON, "json", false, "print each change as a line of JSON")
	flags.StringVar(&f.prompt, "prompt", "", "a template `FILE` for issues, in place of issues.prompt")
	flags.StringVar(&f.claudePath, "claude-path", "", "a Claude Code `PROGRAM` to use, in place of the pinned one")
}

// driver runs the pilot from this machine.
type driver struct {
	*remote
	driveFlags
	env      round.Env
	template string
	dir      string
	log      *slog.Logger
	progress *progress
	changes  changes
}

// drive gets all that a round will need before anything is written, and clears up afterwards.
func (r *remote) drive(ctx context.Context, flags driveFlags, work func(*driver) error) error {
	d := &driver{remote: r, driveFlags: flags, changes: changes{}}
	d.once = d.once || d.dryRun
	if err := d.prepare(ctx); err != nil {
		return err
	}
	folder, err := scratch.Make(os.TempDir())
	if err != nil {
		return err
	}
	d.progress = r.startProgress()
	defer d.progress.stop()
	d.dir, d.log = folder.Path, r.loggerFrom(slog.LevelInfo, d.progress.step)
	d.env = r.roundEnv(folder, d.log)
	d.env.Model, d.env.Author, d.env.ClaudePath = r.model(), r.author(ctx), flags.claudePath
	return errors.Join(work(d), folder.Remove())
}

func (d *driver) prepare(ctx context.Context) error {
	if _, err := d.config(); err != nil {
		return err
	}
	if d.prompt != "" {
		template, err := d.read(d.prompt, maxTemplate)
		if err != nil || len(template) > maxTemplate || len(template) == 0 {
			return fmt.Errorf("--prompt takes a template file of 1 MiB at most: %w", cmp.Or(err, errors.New("this one is empty or too large")))
		}
		d.template = string(template)
	}
	if d.dryRun {
		return nil
	}
	if model := d.model(); model.APIKey+model.OAuthToken == "" {
		return errors.New("there is no key for the model; set ANTHROPIC_API_KEY, or set CLAUDE_CODE_OAUTH_TOKEN to what " +
			"`claude setup-token` prints. --dry-run needs neither")
	}
	return d.needWriter(ctx)
}

// roundEnv keeps all that a round makes in the run's folder.
func (t *terminal) roundEnv(folder scratch.Folder, log *slog.Logger) round.Env {
	return round.Env{Environ: append(slices.Clone(t.Environ), "RUNNER_TEMP="+folder.Path), Secrets: t.secrets, Log: log}
}

func (t *terminal) model() proxy.Upstream {
	model := proxy.Upstream{
		BaseURL: t.Getenv("ANTHROPIC_BASE_URL"),
		APIKey:  strings.TrimSpace(t.Getenv("ANTHROPIC_API_KEY")), OAuthToken: strings.TrimSpace(t.Getenv("CLAUDE_CODE_OAUTH_TOKEN")),
	}
	t.secrets.Add(model.APIKey)
	t.secrets.Add(model.OAuthToken)
	return model
}

// author is the user as git knows them, or else as GitHub does.
func (r *remote) author(ctx context.Context) round.Author {
	login := r.repo.Viewer.String()
	return round.Author{
		Name:  cmp.Or(r.Getenv("GIT_AUTHOR_NAME"), r.git(ctx, "config", "user.name"), login),
		Email: cmp.Or(r.Getenv("GIT_AUTHOR_EMAIL"), r.git(ctx, "config", "user.email"), login+"@users.noreply.github.com"),
	}
}

// handle does what is due for a target, and prints what changed.
func (d *driver) handle(ctx context.Context, target pilot.Target) ([]report.Visit, error) {
	d.progress.show("Reading " + d.repo.Name)
	p, err := d.pilot(ctx, d.log)
	if err != nil {
		return nil, err
	}
	p.Round, p.TempDir, p.Template, p.DryRun = d.env, d.dir, d.template, d.dryRun
	p.Wait = pilot.FaultPause // and any longer wait is left to the next turn
	visits, err := p.Handle(ctx, target)
	for _, v := range visits {
		if len(v.BlockedHosts) > 0 {
			d.log.Warn(fmt.Sprintf("#%d: the sandbox blocked %s; list under sandbox.allowHosts any that the project needs", v.Number, strings.Join(v.BlockedHosts, ", ")))
		}
		err = errors.Join(err, d.keepPatch(v))
		if ctx.Err() == nil && d.changes.note(d.repo.Name, v) {
			d.progress.above(func() { d.printChange(d.repo.Name, v, d.asJSON) })
		}
	}
	return visits, err
}

// keepPatch saves work that was not pushed, where it outlasts the run.
func (d *driver) keepPatch(v report.Visit) error {
	if v.Patch == "" {
		return nil
	}
	file, err := os.CreateTemp(filepath.Dir(d.dir), fmt.Sprintf("pr-autopilot-%d-*.patch", v.Number))
	if err != nil {
		return err
	}
	d.log.Info(fmt.Sprintf("#%d: the patch that was not pushed is in %s", v.Number, file.Name()))
	_, err = file.WriteString(v.Patch)
	return errors.Join(err, file.Close())
}
