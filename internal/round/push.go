package round

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/round/workspace"
)

const (
	// stagingRefs are no branches, so no rule covers them and no workflow starts for them.
	stagingRefs    = "refs/pr-autopilot/"
	unstageTimeout = 30 * time.Second
)

// PushRefusedError is the server's refusal of a push.
type PushRefusedError = workspace.PushRefusedError

// ErrHeadMoved means that the branch is no longer where the commit was built on, or that an issue's branch exists.
var ErrHeadMoved = workspace.ErrHeadMoved

// Push moves the branch to the round's commit, if it is still at the head that the commit was built on.
// For an issue it creates the branch, if there is still none.
// It returns ErrHeadMoved if not, and a *PushRefusedError if the server says no.
func (r *Round) Push(ctx context.Context, token string) error {
	j, err := r.pushable(token)
	if err != nil {
		return err
	}
	from := j.work.Head
	if j.task.Issue != nil {
		from = ""
	}
	return j.work.Push(ctx, token, "refs/heads/"+j.task.Head.Branch, from, j.result.Commit)
}

// Stage pushes the round's commit to a throwaway ref, so that the server has its exact tree to make
// a signed commit of. Its errors are those of Push. Unstage deletes the ref, even once ctx has ended.
func (r *Round) Stage(ctx context.Context, token string) (unstage func(), err error) {
	j, err := r.pushable(token)
	if err != nil {
		return nil, err
	}
	ref, commit := stagingRefs+strings.ToLower(rand.Text()), j.result.Commit
	remove := func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), unstageTimeout)
		defer cancel()
		return j.work.Push(ctx, token, ref, commit, "")
	}
	if err := j.work.Push(ctx, token, ref, "", commit); err != nil {
		if _, refused := errors.AsType[*PushRefusedError](err); !refused {
			_ = remove() // a push that was cut short may have gone through
		}
		return nil, err
	}
	return func() {
		if err := remove(); err != nil {
			j.Log.Warn(j.Secrets.Redact("Could not delete " + ref + ", which `git push origin --delete` will do: " + err.Error()))
		}
	}, nil
}

func (r *Round) pushable(token string) (*job, error) {
	if r.ready == nil || r.ready.result.Commit == "" {
		return nil, errors.New("the round has no commit to push")
	}
	r.env.Secrets.Add(token)
	return r.ready, nil
}
