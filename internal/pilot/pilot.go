// Package pilot is the loop that joins the rest: it reads a pull request, has
// policy decide, carries out the steps and reads again. It may import every
// pure package, github and round.
//
// An event names a Target, and Handle makes a visit to each pull request or issue in it.
package pilot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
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
	// Network carries the posts to the webhook.
	Network http.RoundTripper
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
	// Onlooker marks a dry run that answers a person's question. They may lack write access, and so cannot
	// ask who has it. No later run makes up for what this one leaves out, so that is an error.
	Onlooker bool
	// Wait is the longest wait that a run sleeps through.
	Wait time.Duration

	Log *slog.Logger
	// Mask is told of each secret that is made during the run.
	Mask func(secret string)
}

// Handle does what is due for a target, and says what it found. Its error means
// that the autopilot could not work, never that a pull request is blocked.
func (p *Pilot) Handle(ctx context.Context, t Target) ([]report.Visit, error) {
	b := batch{Pilot: p, target: t}
	err := b.visitAll(ctx)
	if github.Is(err, github.RateLimited) && !p.Onlooker {
		p.Log.Log(ctx, LevelNotice, err.Error()+". The next run goes on from here.")
		err = nil
	}
	err = errors.Join(append(b.faults, err)...)
	if t.Unprivileged && (github.Is(err, github.Refused) || errors.Is(err, errNoSecrets)) {
		p.Log.Log(ctx, LevelNotice, "This event gets a read-only token and no secrets. The next trusted event or sweep acts on it.")
		return b.visits, nil
	}
	return b.visits, cmp.Or(err, p.BadInput)
}
