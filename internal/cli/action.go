package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/actions"
	"github.com/org/pr-autopilot/internal/pilot"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/text"
)

func actionCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:    "action",
		Short:  "Run as a step of a GitHub Actions job",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			a := action{Process: p, runner: actions.Runner{Getenv: p.Getenv, Out: p.Out}, secrets: &text.Secrets{}}
			a.log = newLogger(a.secrets, slog.LevelInfo, a.emit)
			if err := a.run(cmd.Context()); err != nil {
				a.log.Error(err.Error())
				return errShown
			}
			return nil
		},
	}
}

// action is one run of the step.
type action struct {
	Process
	runner  actions.Runner
	secrets *text.Secrets
	log     *slog.Logger
}

func (a action) emit(level slog.Level, line text.Safe) {
	switch level {
	case slog.LevelError:
		a.runner.Error(line)
	case slog.LevelWarn:
		a.runner.Warning(line)
	case pilot.LevelNotice:
		a.runner.Notice(line)
	default:
		_, _ = fmt.Fprintln(a.Out, line)
	}
}

func (a action) run(ctx context.Context) error {
	if a.Getenv("GITHUB_EVENT_PATH") == "" {
		return errors.New("this command is the entry point of the GitHub Action, and GITHUB_EVENT_PATH is not set; see `pr-autopilot --help`")
	}
	payload, err := os.ReadFile(a.Getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return fmt.Errorf("read the event: %w", err)
	}
	event := pilot.Event{Name: a.Getenv("GITHUB_EVENT_NAME"), Payload: payload, Workflow: a.workflowPath()}
	event.Named = pilot.Name(a.runner.Input("pr"), a.runner.Input("issue"), a.runner.Input("task"))
	target, err := event.Target()
	if err != nil {
		return err
	}
	p, err := a.pilot(target.Unprivileged)
	if err != nil {
		return err
	}
	visits, err := p.Handle(ctx, target)
	for _, v := range visits {
		if len(visits) == 1 || len(v.Did) > 0 {
			a.log.Info(report.Line(a.Getenv("GITHUB_REPOSITORY"), v))
		}
	}
	if err == nil && len(visits) == 0 {
		a.log.Info("Nothing is due.")
	}
	return errors.Join(err, a.publish(visits, len(target.Surveys) == 0))
}

// publish writes the job summary and the outputs.
func (a action) publish(visits []report.Visit, named bool) error {
	var errs []error
	output := func(name, value string) { errs = append(errs, a.runner.SetOutput(name, value)) }
	var cost float64
	for _, v := range visits {
		cost += v.CostUSD
		if len(visits) == 1 || len(v.Did) > 0 {
			errs = append(errs, a.runner.AddSummary(report.Summary(v)))
		}
		if v.Patch != "" {
			file := filepath.Join(a.Getenv("RUNNER_TEMP"), fmt.Sprintf("pr-autopilot-%d.patch", v.Number))
			errs = append(errs, os.WriteFile(file, []byte(v.Patch), 0o600))
			output("patch", file)
		}
	}
	output("cost-usd", strconv.FormatFloat(cost, 'f', 4, 64))
	// An issue leads to its pull request, and that is what a workflow wants to know of.
	if n := len(visits); n == 1 || n == 2 && named {
		v := visits[n-1]
		if v.Issue {
			v = visits[0]
		}
		blockers, err := json.Marshal(orEmpty(v.Plan.Blockers))
		errs = append(errs, err)
		output("state", string(v.Plan.Phase))
		output("blockers", string(blockers))
		if !v.Issue {
			output("pr", strconv.Itoa(v.Number))
			output("head-sha", string(v.Head))
		}
	}
	return errors.Join(errs...)
}
