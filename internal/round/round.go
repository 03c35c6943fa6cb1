// Package round makes one attempt at a task, ending in a local commit that it can push.
// It knows nothing of GitHub's API, the state or the policy. It may import pull, task,
// text, config and its own children.
package round

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/round/workspace"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// Env is what a round takes from its surroundings.
type Env struct {
	Config     config.Config
	Remote     string // the repository's git URL
	FetchToken string
	Model      proxy.Upstream
	Environ    []string // the process's environment
	SetupEnv   []string // NAME=value secrets that reach setup alone
	ClaudePath string   // an installed Claude Code, to skip the install
	Author     Author
	Secrets    *text.Secrets
	Log        *slog.Logger
}

// Author is who our commits are by, and who signs them off.
type Author = workspace.Author

// Round owns a directory, and the last commit that was made in it.
type Round struct {
	env  Env
	dir  string
	jobs []*job
	// ready is the job that Push and Replay go on from.
	ready *job
}

// Open makes the round's directory. Close removes it.
func Open(env Env) (*Round, error) {
	if env.Log == nil {
		env.Log = slog.New(slog.DiscardHandler)
	}
	env.Secrets = withSecrets(env)
	dir, err := os.MkdirTemp(machine.Environ(env.Environ).Get("RUNNER_TEMP", "TMPDIR"), "pr-autopilot-")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("make a directory for the round (is RUNNER_TEMP writable?): %w", err)
	}
	return &Round{env: env, dir: dir}, nil
}

// Run does the task. An error is our own failure, and the result beside it still holds the cost and the patch.
func (r *Round) Run(ctx context.Context, t task.Task) (task.Result, error) {
	r.ready = nil
	j, err := r.newJob(t)
	if err != nil {
		return task.Result{}, err
	}
	result, err := j.conclude(ctx, j.run(ctx))
	if err == nil && result.Stop == nil {
		r.ready = j
	}
	return result, err
}

// Replay makes the last Run's change again on a new head, with no model. It reports false if the
// change no longer applies or passes. Either way, the result carries the cost of that Run.
func (r *Round) Replay(ctx context.Context, head pull.Commit) (task.Result, bool, error) {
	earlier := r.ready
	if earlier == nil {
		return task.Result{}, false, errors.New("there is no finished round to replay")
	}
	t := earlier.task
	t.Head.Commit = head
	j, err := r.newJob(t)
	if err != nil {
		return earlier.result, false, err
	}
	result, err := j.conclude(ctx, j.replay(ctx, earlier))
	if err != nil || result.Stop != nil {
		result.Patch, result.PatchMerges = earlier.result.Patch, earlier.result.PatchMerges
		return result, false, err
	}
	r.ready = j
	return result, true, nil
}

// Close removes everything that the round made.
func (r *Round) Close() error {
	for _, j := range r.jobs {
		_ = j.work.Close() // it only holds a directory open
	}
	return machine.RemoveAll(r.dir)
}

// withSecrets makes sure that the round's own credentials are known to be secret.
func withSecrets(env Env) *text.Secrets {
	secrets := env.Secrets
	if secrets == nil {
		secrets = &text.Secrets{}
	}
	for _, value := range []string{env.FetchToken, env.Model.APIKey, env.Model.OAuthToken} {
		secrets.Add(value)
	}
	for _, entry := range env.SetupEnv {
		_, value, _ := strings.Cut(entry, "=")
		secrets.Add(value)
	}
	return secrets
}
