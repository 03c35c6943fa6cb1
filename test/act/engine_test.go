// Package act_test plays scenarios through the real workflow files and action.yml, under nektos/act.
package act_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nektos/act/pkg/model"
	"github.com/nektos/act/pkg/runner"
	"github.com/sirupsen/logrus"

	"github.com/org/pr-autopilot/internal/sim/world"
)

const root = "../.."

// engine runs a caller workflow, with org/pr-autopilot@v1 standing for the folder action.
func engine(t *testing.T, caller, action string, singleStep bool) *world.Engine {
	t.Helper()
	// act wants a repository with a commit to work in.
	workdir := t.TempDir()
	for _, args := range [][]string{{"init", "-q"}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Start", "--allow-empty"}} {
		if out, err := exec.Command("git", append([]string{"-C", workdir}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	cache := t.TempDir()
	if err := os.Symlink(product.ToolCache, filepath.Join(cache, "tool_cache")); err != nil {
		t.Fatal(err)
	}
	run := func(ctx context.Context, job *world.Job, variables []string, secrets map[string]string) error {
		env := map[string]string{}
		for _, variable := range variables {
			// act makes its own files and folders for each step.
			name, value, _ := strings.Cut(variable, "=")
			if !slices.Contains([]string{"PATH", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"}, name) {
				env[name] = value
			}
		}
		config := &runner.Config{
			Workdir: workdir, ActionCacheDir: cache, LogOutput: true,
			Actor: env["GITHUB_ACTOR"], EventName: env["GITHUB_EVENT_NAME"], EventPath: env["GITHUB_EVENT_PATH"], Env: env,
			GitHubInstance: strings.TrimPrefix(env["GITHUB_SERVER_URL"], "http://"), Token: secrets["github-token"],
			Secrets: map[string]string{
				"GITHUB_TOKEN": secrets["github-token"], "ANTHROPIC_API_KEY": secrets["anthropic-api-key"], "AUTOPILOT_PUSH_TOKEN": secrets["push-token"],
			},
			Vars:      map[string]string{"ANTHROPIC_BASE_URL": env["ANTHROPIC_BASE_URL"]},
			Platforms: map[string]string{"ubuntu-latest": "-self-hosted", "ubuntu-slim": "-self-hosted"},
			ActionCache: &runner.LocalRepositoryCache{
				Parent: offline{}, LocalRepositories: map[string]string{"org/pr-autopilot@v1": action}, CacheDirCache: map[string]string{},
			},
		}
		return execute(ctx, caller, config, job)
	}
	return &world.Engine{Run: run, SingleStep: singleStep}
}

func execute(ctx context.Context, caller string, config *runner.Config, job *world.Job) error {
	planner, err := model.NewWorkflowPlanner(caller, true, false)
	if err != nil {
		return err
	}
	plan, err := planner.PlanEvent(config.EventName)
	if err != nil {
		return err
	}
	if len(plan.Stages) == 0 {
		return fmt.Errorf("%s does not listen for %s", caller, config.EventName)
	}
	actions, err := runner.New(config)
	if err != nil {
		return err
	}
	var log logs
	if err := actions.NewPlanExecutor(plan)(runner.WithJobLoggerFactory(ctx, &log)); err != nil {
		job.ExitCode = 1
		fmt.Fprintln(&log, err)
	}
	job.Stdout = log.String()
	return nil
}

type logs struct{ bytes.Buffer }

func (l *logs) WithJobLogger() *logrus.Logger {
	logger := logrus.New()
	logger.SetOutput(l)
	logger.SetFormatter(messageOnly{})
	return logger
}

type messageOnly struct{}

func (messageOnly) Format(e *logrus.Entry) ([]byte, error) {
	return []byte(strings.TrimSuffix(e.Message, "\n") + "\n"), nil
}

// offline refuses every action but ours, so that act reaches for no network.
type offline struct{}

func (offline) Fetch(_ context.Context, _, url, ref, _ string) (string, error) {
	return "", fmt.Errorf("%s@%s is not available offline", url, ref)
}

func (offline) GetTarArchive(context.Context, string, string, string) (io.ReadCloser, error) {
	return nil, errors.ErrUnsupported
}
