package pilot

import (
	"context"
	"errors"
	"fmt"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round"
)

// push saves the commit's id and what will be said of it, and only then moves the branch.
func (d *delivery) push(ctx context.Context) error {
	var pusher *github.Client
	err := d.insist(ctx, func() (err error) { pusher, err = d.pusher(ctx); return err })
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		d.outcome.Delivery, d.outcome.Refusal = policy.Refused, "No token to push with: "+err.Error()
		return &unableError{err}
	}
	token := pusher.Token()
	move := func() error { return d.round.Push(ctx, token.Value) }
	if d.step.Sign {
		unstage, err := d.round.Stage(ctx, token.Value)
		if err != nil {
			return d.pushed(err, token)
		}
		defer unstage()
		// GitHub signs nothing for a person's token, but only the token that moves the branch starts CI.
		// The signer becomes the author, whom a sign-off has to name.
		signer := d.GitHub
		if d.App != nil && (!d.config.Commit.Signoff || !d.snap.Repository.Viewer.Bot) {
			signer = pusher
		}
		var signed pull.Commit
		err = d.insist(ctx, func() (err error) { signed, err = signer.Sign(ctx, d.outcome.Result); return err })
		if err != nil {
			return d.pushed(err, token)
		}
		d.outcome.Result.Commit = signed
		move = func() error { return d.moveBranch(ctx, pusher, signed) }
	}
	if err := d.prepare(ctx); err != nil {
		return err
	}
	d.outcome.Delivery = policy.Uncertain
	return d.pushed(move(), token)
}

// moveBranch tells a lost race from a refusal by looking, as GitHub words them alike.
func (d *delivery) moveBranch(ctx context.Context, pusher *github.Client, to pull.Commit) error {
	branch, from := d.step.Task.Head.Branch, d.outcome.On
	if d.step.Task.Issue != nil {
		from = ""
	}
	err := d.insist(ctx, func() error { return pusher.ApplyOne(ctx, github.MoveBranch(d.snap.Repository.ID, branch, from, to)) })
	if !github.IsRefusal(err) {
		return err
	}
	switch now, unread := d.GitHub.Branch(ctx, branch); {
	case unread != nil, now.Tip == from:
		return err
	case now.Tip == to:
		return nil // an earlier try went through
	default:
		return round.ErrHeadMoved
	}
}

// pushed notes how an attempt to push ended.
func (d *delivery) pushed(err error, token github.Token) error {
	refuse := func(reason string) error {
		d.outcome.Delivery = policy.Refused
		d.outcome.Refusal = fmt.Sprintf("GitHub refused the push with `%s`: %s", token.Name, reason)
		return nil
	}
	refusal, refused := errors.AsType[*round.PushRefusedError](err)
	switch {
	case err == nil:
		d.outcome.Delivery = policy.Delivered
		d.Log.Info(fmt.Sprintf("#%d: pushed %s", d.snap.Number, d.outcome.Result.Commit.Short()))
		return nil
	case errors.Is(err, round.ErrHeadMoved):
		d.outcome.Delivery = policy.Withdrawn
		return err
	case refused:
		return refuse(refusal.Reason)
	case github.IsRefusal(err):
		return refuse(err.Error())
	default:
		return &github.Error{Kind: github.Transient, Message: "push: " + err.Error()}
	}
}
