package round

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/round/agent"
	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/sandbox"
)

// install gets Claude Code in the background, from when it is known to be needed.
type install struct {
	env    Env
	get    func() (string, error)
	cancel context.CancelFunc

	done    chan struct{} // nil until it starts
	program string
	err     error
}

func (j *job) newInstall(ctx context.Context) *install {
	ctx, cancel := context.WithCancel(ctx)
	return &install{env: j.Env, cancel: cancel, get: func() (string, error) {
		if j.ClaudePath != "" {
			return findProgram(j.Environ, j.ClaudePath)
		}
		return agent.Install(ctx, j.Environ, j.Log)
	}}
}

// start fails at once if there would be no credential to run the agent with.
func (i *install) start() error {
	if err := agent.CheckCredential(i.env.Model, i.env.Environ); err != nil || i.done != nil {
		return err
	}
	i.done = make(chan struct{})
	go func() {
		defer close(i.done)
		i.program, i.err = i.get()
	}()
	return nil
}

func (i *install) wait() (program string, err error) {
	if err := i.start(); err != nil {
		return "", err
	}
	<-i.done
	return i.program, i.err
}

// abandon ends a download that is still going, and lets it remove its partial file.
func (i *install) abandon() {
	i.cancel()
	if i.done != nil {
		<-i.done
	}
}

// findProgram resolves links, since only the file itself is mounted in the sandbox.
func findProgram(environ machine.Environ, name string) (string, error) {
	path := name
	if onPath, ok := environ.Find(name); ok && filepath.Base(name) == name {
		path = onPath
	}
	path, err := filepath.EvalSymlinks(path)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || info.IsDir() {
		return "", fmt.Errorf("the input `claude-path` is %q, and there is no such program: "+
			"correct it, or leave it out to have Claude Code installed", name)
	}
	return filepath.Abs(path)
}

// Install gets ahead of time what a round would: Claude Code, whose path it returns, and a working sandbox.
func Install(ctx context.Context, environ []string, log *slog.Logger) (claudePath string, err error) {
	var both errgroup.Group
	both.Go(func() (err error) {
		claudePath, err = agent.Install(ctx, environ, log)
		return err
	})
	both.Go(func() error {
		_, err := sandbox.Ensure(ctx, environ, log)
		return err
	})
	err = both.Wait()
	return claudePath, err
}
