package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/proxy"
)

// The identity that GitHub gives to commits made by a workflow.
const (
	commitName  = "github-actions[bot]"
	commitEmail = "41898282+github-actions[bot]@users.noreply.github.com"
)

// pilot reads the inputs, and reports everything that is wrong with them at once.
func (a action) pilot(unprivileged bool) (*pilot.Pilot, error) {
	in := inputs{action: a, unprivileged: unprivileged}
	p := &pilot.Pilot{
		PushToken:   in.token("push-token"),
		App:         in.app(),
		ReviewToken: in.token("review-token"),
		WebhookURL:  in.secret("notify-url"),
		Network:     machine.Environ(a.Environ).Transport(),
		Round: round.Env{
			Model: proxy.Upstream{
				BaseURL: a.Getenv("ANTHROPIC_BASE_URL"), APIKey: in.secret("anthropic-api-key"), OAuthToken: in.secret("claude-code-oauth-token"),
			},
			Environ: a.Environ, SetupEnv: in.setupEnv(), ClaudePath: a.runner.Input("claude-path"),
			Author: round.Author{Name: commitName, Email: commitEmail}, Secrets: a.secrets, Log: a.log,
		},
		ConfigPath: strings.TrimPrefix(cmp.Or(a.runner.Input("config"), config.Path), "./"),
		TempDir:    a.Getenv("RUNNER_TEMP"),
		Wait:       in.wait().Duration,
		Log:        a.log,
		Mask:       a.mask,
	}
	if p.App != nil && p.PushToken.Value != "" {
		in.fail(errors.New("both `push-token` and `app-id` are set; keep the one that should push"))
	}
	p.BadInput = errors.Join(in.errs...)

	// Without these it is not safe even to report.
	harmless := len(in.errs)
	p.Run, p.Watch, p.DryRun = a.thisRun(in.flag("paused")), in.watch(), in.flag("dry-run")
	token := in.token("github-token")
	if token.Value == "" {
		in.fail(errors.New("`github-token` is empty; leave the input out, and the workflow's own token is used"))
	}
	var err error
	p.GitHub, err = github.New(github.Options{
		Host:       github.Host{API: a.Getenv("GITHUB_API_URL"), GraphQL: a.Getenv("GITHUB_GRAPHQL_URL"), Server: a.Getenv("GITHUB_SERVER_URL")},
		Repository: a.Getenv("GITHUB_REPOSITORY"), Token: token, Workflow: a.workflowPath(), Config: p.ConfigPath, Network: p.Network,
	})
	if err != nil || len(in.errs) > harmless {
		return nil, errors.Join(append(in.errs, err)...)
	}
	return p, nil
}

// mask hides a secret that the runner was never told of.
func (a action) mask(secret string) {
	a.secrets.Add(secret)
	a.runner.Mask(secret)
}

func (a action) thisRun(paused bool) pull.Run {
	id, _ := strconv.ParseInt(a.Getenv("GITHUB_RUN_ID"), 10, 64)
	attempt, _ := strconv.Atoi(a.Getenv("GITHUB_RUN_ATTEMPT"))
	return pull.Run{
		Holder: rand.Text(), ID: pull.RunID(id), Paused: paused, Retried: attempt > 1,
		URL: fmt.Sprintf("%s/%s/actions/runs/%d", a.Getenv("GITHUB_SERVER_URL"), a.Getenv("GITHUB_REPOSITORY"), id),
	}
}

// workflowPath is the file of the workflow that the event started. In a reusable workflow that is the caller.
func (a action) workflowPath() string {
	file, _, _ := strings.Cut(a.Getenv("GITHUB_WORKFLOW_REF"), "@refs/")
	return strings.TrimPrefix(file, a.Getenv("GITHUB_REPOSITORY")+"/")
}

type inputs struct {
	action
	unprivileged bool
	errs         []error
}

func (in *inputs) fail(err error) { in.errs = append(in.errs, err) }

func (in *inputs) secret(name string) string {
	value := in.runner.Input(name)
	in.secrets.Add(value)
	return value
}

func (in *inputs) token(name string) github.Token {
	value := in.secret(name)
	if value == "" {
		return github.Token{}
	}
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' }) {
		in.fail(fmt.Errorf("`%s` holds a space or a line break; set it to the token alone", name))
	}
	return github.Token{Name: name, Value: value}
}

func (in *inputs) app() *github.App {
	id, key := in.runner.Input("app-id"), in.secret("app-private-key")
	// The id is often a variable, which a fork's event gets although it gets no secret.
	if key == "" && (id == "" || in.unprivileged) {
		return nil
	}
	app, err := github.ParseApp(id, key)
	in.fail(err)
	return app
}

func (in *inputs) flag(name string) bool {
	switch value := in.runner.Input(name); {
	case isOn(value):
		return true
	case !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value)):
		in.fail(fmt.Errorf("`%s` cannot be %q; use true or false", name, value))
	}
	return false
}

func (in *inputs) watch() bool {
	mode := in.runner.Input("mode")
	if !slices.Contains([]string{"", "work", "watch"}, mode) {
		in.fail(fmt.Errorf("`mode` cannot be %q; use one of: work, watch", mode))
	}
	return mode == "watch"
}

func (in *inputs) wait() config.Duration {
	wait, err := config.ParseDuration(cmp.Or(in.runner.Input("wait"), "3m"))
	if err != nil {
		in.fail(fmt.Errorf("`wait`: %w", err))
	}
	return wait
}

// setupEnv reads NAME=value lines.
func (in *inputs) setupEnv() []string {
	var env []string
	for i, line := range strings.Split(in.runner.Input("setup-env"), "\n") {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		name, value, ok := strings.Cut(line, "=")
		if !ok || name == "" || strings.ContainsAny(name, " \t") {
			in.fail(fmt.Errorf("line %d of `setup-env` is not of the form NAME=value", i+1))
			continue
		}
		in.secrets.Add(value)
		env = append(env, line)
	}
	return env
}

func isOn(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(strings.TrimSpace(value)))
}
