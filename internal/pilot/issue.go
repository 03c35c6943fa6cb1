package pilot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// maxTask leaves room in an issue for what defusing adds.
const maxTask = 30_000

// fileTask makes a request into an issue, which gives it a number and a place
// for its state and its questions. The same request again finds the same issue.
func (p *Pilot) fileTask(ctx context.Context, request string) (int, error) {
	if len(request) > maxTask {
		return 0, fmt.Errorf("the task is over %d bytes long; put it in a file of the repository and name that", maxTask)
	}
	repo, err := p.GitHub.Repository(ctx)
	if err != nil {
		return 0, err
	}
	cfg, err := p.parseConfig(repo)
	if err != nil {
		return 0, err
	}
	title, body := report.TaskIssue(p.Round.Secrets.Redact(request))
	if p.DryRun {
		p.Log.Info("dry run: would open and work on the issue " + title.String())
		return 0, nil
	}
	number, err := p.GitHub.OpenIssue(ctx, title, body, cfg.Label)
	if github.Is(err, github.NotFound) {
		return 0, errors.New("a task is kept in an issue, and this repository has issues switched off; switch them on in its settings")
	}
	return number, err
}

func (v *visit) openPull(ctx context.Context, step policy.OpenPull) (int, error) {
	pusher, err := v.pusher(ctx)
	if err != nil {
		return 0, err
	}
	title, description := report.PullRequest(v.snap.Number, step)
	number, err := pusher.OpenPull(ctx, step.Draft.Branch, step.Draft.Base, title, description)
	if err != nil && strings.Contains(err.Error(), "already exists") {
		return 0, &github.Error{Kind: github.Transient, Message: err.Error()} // the next reading finds it
	}
	if err == nil {
		v.Log.Info(fmt.Sprintf("#%d: opened #%d", v.snap.Number, number))
	}
	return number, err
}

func (v *visit) handOver(ctx context.Context, step policy.HandOver) error {
	v.onward = append(v.onward, errand{Subject: Subject{Number: step.Pull}, dispatcher: pull.Actor{Login: step.Labeller}})
	if err := v.GitHub.Label(ctx, step.Pull, v.config.Label, true); err != nil || step.Labeller == "" {
		return err
	}
	// Where the push token is the labeller's own, they are the author, and GitHub refuses to ask them.
	if err := v.GitHub.RequestReview(ctx, step.Pull, step.Labeller); !github.IsRefusal(err) {
		return err
	}
	return nil
}
