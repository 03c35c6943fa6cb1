// Package pilot is the loop that joins the rest: it reads a pull request, has
// policy decide, carries out the steps and reads again. It may import any
// package but cli.
package pilot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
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
	// BadInput is what is wrong with the credentials or the round's settings. The run still
	// judges and reports, so that no status stays green in silence, and fails at its end.
	BadInput error

	// Round lacks what comes from the repository: its config, address and token.
	Round round.Env
	Run   pull.Run
	// ConfigPath is for messages.
	ConfigPath string
	// TempDir takes job logs; empty for the system's.
	TempDir string

	// Template is a prompt template for issues, in place of the config's.
	Template string

	// Watch only hands what is due to another run of the workflow.
	Watch  bool
	DryRun bool
	// Onlooker is for a dry run by someone who may lack write access, and so cannot ask who has it.
	Onlooker bool
	// Wait is the longest wait that a run sleeps through.
	Wait time.Duration

	Log *slog.Logger
	// Mask is told of each secret that is made during the run.
	Mask func(secret string)
}

// Fly does what is due for a target, and says what it found. Its error means
// that the autopilot could not work, never that a pull request is blocked.
func (p *Pilot) Fly(ctx context.Context, t Target) ([]report.Visit, error) {
	f := flight{Pilot: p, target: t}
	err := f.fly(ctx)
	if github.Is(err, github.RateLimited) {
		p.Log.Log(ctx, LevelNotice, err.Error()+". The next run goes on from here.")
		err = nil
	}
	err = errors.Join(append(f.faults, err)...)
	if t.Unprivileged && (github.Is(err, github.Refused) || errors.Is(err, errNoSecrets)) {
		p.Log.Log(ctx, LevelNotice, "This event gets a read-only token and no secrets. The next trusted event or sweep acts on it.")
		return f.visits, nil
	}
	return f.visits, cmp.Or(err, p.BadInput)
}

// flight is one run's visits.
type flight struct {
	*Pilot
	target Target
	visits []report.Visit
	// faults are those of single visits, which do not hold up the others.
	faults []error
}

// stop is a subject to visit, and who asked for that, if a person did.
type stop struct {
	Subject
	dispatcher pull.Actor
}

func (f *flight) fly(ctx context.Context) error {
	subjects := f.target.Subjects
	switch {
	case f.target.MergeGroup != "":
		return f.passMergeGroup(ctx, f.target.MergeGroup)
	case f.target.Task != "":
		number, err := f.fileTask(ctx, f.target.Task)
		if number == 0 {
			return err
		}
		subjects = []Subject{{Number: number, Issue: true}}
	}
	for _, s := range subjects {
		if _, err := f.attend(ctx, stop{s, f.target.Dispatcher}, len(subjects) == 1); err != nil {
			return err
		}
	}
	for _, filter := range f.target.Surveys {
		if err := f.sweep(ctx, filter); err != nil {
			return err
		}
	}
	return nil
}

// attend makes a visit, and those that it leads to. Its error is one that would fail every other visit too.
func (f *flight) attend(ctx context.Context, at stop, alone bool) (pull.Phase, error) {
	v := f.newVisit(at.Subject)
	v.run.Dispatcher, v.maySleep = at.dispatcher, alone
	v.unprivileged, v.mayBeHanded = f.target.Unprivileged, f.target.MayBeHanded
	err := v.attend(ctx)
	if v.report.Plan.Phase != "" {
		f.visits = append(f.visits, v.report)
	}
	if github.Is(err, github.RateLimited, github.BadToken) || ctx.Err() != nil {
		return "", cmp.Or(err, ctx.Err())
	}
	f.note(err)
	for _, next := range v.onward {
		if _, err := f.attend(ctx, next, false); err != nil {
			return "", err
		}
	}
	return v.report.Plan.Phase, nil
}

// note keeps a fault for the end of the run, so that it holds up nothing else.
func (f *flight) note(err error) {
	if err != nil && !slices.ContainsFunc(f.faults, func(known error) bool { return known.Error() == err.Error() }) {
		f.faults = append(f.faults, err)
	}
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
