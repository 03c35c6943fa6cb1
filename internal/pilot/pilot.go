// Package pilot is the loop that joins the rest: it reads a pull request, has
// policy decide, carries out the steps and reads again. It may import any
// package but cli.
package pilot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/round"
)

// LevelNotice is for a run that ends early, through nobody's fault.
const LevelNotice = slog.LevelInfo + 2

// Pilot drives the pull requests of one repository.
type Pilot struct {
	GitHub *github.Client
	// PushToken or App is what pushes. With neither, GitHub's own token does.
	PushToken github.Token
	App       *github.App
	// ReviewToken is a person's, for summoning bots that ignore other bots.
	ReviewToken github.Token
	WebhookURL  string

	// Round lacks what comes from the repository: its config, address and token.
	Round round.Env
	Run   pull.Run
	// ConfigPath is for messages.
	ConfigPath string
	// TempDir takes job logs; empty for the system's.
	TempDir string

	// Watch only hands what is due to another run of the workflow.
	Watch  bool
	DryRun bool
	// Wait is the longest wait that a run sleeps through.
	Wait time.Duration

	Log *slog.Logger
	// Mask is told of each secret that is made during the run.
	Mask func(secret string)
}

// Fly does what is due for a target, and says what it found. Its error means
// that the autopilot could not work, never that a pull request is blocked.
func (p *Pilot) Fly(ctx context.Context, t Target) ([]report.Visit, error) {
	visits, err := p.fly(ctx, t)
	switch {
	case github.Is(err, github.RateLimited):
		p.Log.Log(ctx, LevelNotice, err.Error()+". The next run goes on from here.")
	case t.Unprivileged && (github.Is(err, github.Refused) || errors.Is(err, errNoSecrets)):
		p.Log.Log(ctx, LevelNotice, "This event gets a read-only token and no secrets. The next trusted event or sweep acts on it.")
	default:
		return visits, err
	}
	return visits, nil
}

func (p *Pilot) fly(ctx context.Context, t Target) ([]report.Visit, error) {
	if t.MergeGroup != "" {
		return nil, p.passMergeGroup(ctx, t.MergeGroup)
	}
	var visits []report.Visit
	var errs []error
	for _, number := range t.Numbers {
		v := p.newVisit(number, t)
		v.maySleep = len(t.Numbers) == 1
		if err := v.attend(ctx); err != nil {
			errs = append(errs, err)
		}
		if v.report.Plan.Phase != "" {
			visits = append(visits, v.report)
		}
	}
	for _, filter := range t.Surveys {
		swept, err := p.sweep(ctx, filter, t)
		visits, errs = append(visits, swept...), append(errs, err)
	}
	return visits, errors.Join(errs...)
}

// passMergeGroup lets the queue go on: each pull request in the group had to be green to enter it.
func (p *Pilot) passMergeGroup(ctx context.Context, head pull.Commit) error {
	p.Log.Info(fmt.Sprintf("merge group %s: not tracked", head.Short()))
	return p.setStatus(ctx, head, report.NotTracked(), "")
}

func (p *Pilot) setStatus(ctx context.Context, head pull.Commit, status report.Status, url string) error {
	if p.DryRun {
		return nil
	}
	return p.GitHub.SetStatus(ctx, head, status.State, status.Description, url)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
