package round_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

func TestAnAgentWithNoAnswerStopsTheRound(t *testing.T) {
	tests := []struct {
		name   string
		turn   model.Turn
		cause  task.Cause
		reason string
		wait   time.Duration
	}{
		{"it says nothing of use", model.Say{Text: "All done!"}, task.Stalled, "without giving its verdicts", 0},
		{"it answers garbage", model.Garbage{Raw: `{"nonsense":1}`}, task.Stalled, "not in the form", 0},
		{"the service is overloaded", model.Overloaded(), task.ModelUnavailable, "not available", 0},
		{"a usage limit", model.RateLimited(time.Hour), task.ModelUnavailable, "not available", time.Hour},
		{"no credit", model.NoCredit(), task.ModelUnavailable, "redit", 0},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := newTypo(t)
			result := f.run(tt.turn)
			f.wantStop(result, tt.cause, tt.reason)
			f.wantEqual(tt.wait, result.Stop.RetryAfter)
		})
	}
}

func TestLimitsKeepTheCostAndThePatch(t *testing.T) {
	edit := model.Bash{Command: "echo 'echo Hello' > greet.sh"}
	tests := []struct {
		name   string
		limit  func(*fixture)
		then   []model.Turn
		cause  task.Cause
		reason string
	}{
		{"time", func(f *fixture) { f.env.Config.Limits.AgentTimeout.Duration = 5 * time.Second }, []model.Turn{model.Hang{}}, task.AgentTimeout, "after 5s"},
		{"money", func(f *fixture) { f.task.BudgetUSD = 0.03 }, []model.Turn{edit}, task.OverBudget, "$0.03"},
		{"turns", func(f *fixture) { f.env.Config.Agent.MaxTurns = 1 }, nil, task.Stalled, "agent.maxTurns"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := newTypo(t)
			tt.limit(f)
			result := f.run(append([]model.Turn{edit}, tt.then...)...)
			f.wantStop(result, tt.cause, tt.reason)
			f.wantText(result.Patch, "+echo Hello")
			if result.CostUSD <= 0 {
				t.Error("the cost was lost")
			}
		})
	}
}

func TestACancellationWhileFreezingKeepsThePatch(t *testing.T) {
	f := newTypo(t)
	pipe := filepath.Join(t.TempDir(), "pipe")
	f.must(exec.CommandContext(t.Context(), "mkfifo", pipe).Run())
	f.program("git", `test "$1" != update-index || cat `+pipe+`; PATH=${PATH#*:} exec git "$@"`)
	go func() {
		if staging, err := os.OpenFile(pipe, os.O_WRONLY, 0); err == nil {
			f.cancel()
			_ = staging.Close()
		}
	}()
	result, err := f.try(fixTypo, answers(task.Fixed, model.Place{Path: "greet.sh", Line: 1}))
	f.wantEqual(true, errors.Is(err, context.Canceled))
	f.wantText(result.Patch, "+echo Hello")
}

func TestARunWithNoResultIsPricedByItsModel(t *testing.T) {
	f := newTypo(t)
	crash := model.Bash{Command: "kill -KILL $PPID"} // Claude Code, in its sandbox
	sonnet := f.run(crash).CostUSD
	f.env.Config.Agent.Model = "opus"
	if opus := f.run(crash).CostUSD; opus <= sonnet {
		t.Errorf("opus cost $%f, and sonnet $%f", opus, sonnet)
	}
}

func TestOurOwnFailuresNameTheRemedy(t *testing.T) {
	tests := []struct {
		name  string
		spoil func(*fixture)
		want  string
	}{
		{"no key", func(f *fixture) { f.env.Model.APIKey = "" }, "set the input `anthropic-api-key` or `claude-code-oauth-token`"},
		{"a wrong key", func(f *fixture) { f.env.Model.APIKey = "wrong-key" }, "refused the input `anthropic-api-key`"},
		{"a wrong token", func(f *fixture) { f.env.Model = proxy.Upstream{BaseURL: f.model.URL(), OAuthToken: "wrong-token"} }, "refused the input `claude-code-oauth-token`"},
		{"only Bedrock", func(f *fixture) {
			f.env.Model.APIKey, f.env.Environ = "", append(f.env.Environ, "CLAUDE_CODE_USE_BEDROCK=1")
		}, "ANTHROPIC_BASE_URL"},
		{"a wrong git token", func(f *fixture) { f.env.FetchToken = "wrong-token" }, "`github-token`"},
		{"no such program", func(f *fixture) { f.env.ClaudePath = "/no/such/program" }, "`claude-path`"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := newTypo(t)
			tt.spoil(f)
			_, err := f.try()
			if err == nil {
				t.Fatal("there was no error")
			}
			f.wantText(err.Error(), tt.want)
		})
	}
}

func TestNoModelIsPaidWhenTheProjectCannotBeTested(t *testing.T) {
	t.Run("setup fails", func(t *testing.T) {
		f := newTypo(t)
		f.env.SetupEnv, f.env.Config.Setup = []string{"NPM_TOKEN=dummy-npm-token"}, "echo refused $NPM_TOKEN >&2; exit 3"
		result := f.run()
		f.wantStop(result, task.SetupFailed, "failed with status 3")
		var secrets text.Secrets
		secrets.Add("dummy-npm-token")
		f.wantEqual(secrets.Redact("refused dummy-npm-token"), result.Stop.Output)
	})
	t.Run("QA's tool is missing", func(t *testing.T) {
		f := newTypo(t)
		f.env.Config.QA = "no-such-tool test"
		f.wantStop(f.run(), task.SetupFailed, "there is no `no-such-tool`")
	})
}
