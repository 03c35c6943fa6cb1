// Package sandbox runs untrusted commands under bubblewrap: no network but the
// services it is given, no files but the toolchains and the paths it is given,
// and no process left when the command ends. It may import machine.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/round/machine"
)

const (
	// mountPoint is where a box's directory appears inside. It is the same in
	// every round, so that paths in a prompt do not spoil the model's cache.
	mountPoint = "/pr-autopilot"
	// grace is how long an interrupted command has to say its last words.
	grace = 3 * time.Second
)

// Options describe a Box.
type Options struct {
	// Bubblewrap is the program that Ensure found. If it is empty, commands run unconfined.
	Bubblewrap string
	// Dir is the round's directory. The box keeps its home there.
	Dir     string
	Environ machine.Environ
	// Env is added to the environment of every command.
	Env map[string]string
}

// Box runs commands that share a fresh home.
type Box struct {
	bubblewrap string
	dir        string
	env, path  []string
	system     []string // bubblewrap's arguments for what every command sees
}

// Command is one program to run. Its paths are the host's, except those in Args and Env.
type Command struct {
	Args []string
	Dir  string
	Env  []string
	// Mounts are applied in order, so a later one may cover part of an earlier one.
	Mounts   []Mount
	Services []Service

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Mount makes a file or directory visible. Nothing inside must be able to replace it with a link.
type Mount struct {
	Path     string
	Writable bool
}

// New prepares a box.
func New(o Options) (*Box, error) {
	b := &Box{bubblewrap: o.Bubblewrap, dir: o.Dir}
	for _, dir := range []string{b.Home(), b.temp(), b.shims()} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, fmt.Errorf("prepare the sandbox: %w", err)
		}
	}
	if err := b.writeShims(o.Environ); err != nil {
		return nil, fmt.Errorf("prepare the sandbox: %w", err)
	}
	tools := findToolchains(o.Environ)
	if err := tools.sharePythonPackages(b.Home()); err != nil {
		return nil, fmt.Errorf("prepare the sandbox: %w", err)
	}
	b.path = append(o.Environ.Path(), b.Path(b.shims()))
	path := strings.Join(b.path, string(filepath.ListSeparator))
	b.env = slices.Concat(
		[]string{"CI=true", "LANG=C.UTF-8", "TERM=dumb", "NO_COLOR=1", "HOME=" + b.Path(b.Home()), "PATH=" + path},
		[]string{"COREPACK_ENABLE_AUTO_PIN=0"}, // or it would edit package.json
		o.Environ.Only("LANG", "LC_ALL", "TZ", "SYSTEMROOT"),
		o.Environ.TrustVars(), o.Environ.MirrorVars(), tools.env,
	)
	if b.Confined() {
		var err error
		if b.system, err = b.systemMounts(o.Environ, tools); err != nil {
			return nil, fmt.Errorf("prepare the sandbox: %w", err)
		}
	} else {
		b.env = slices.Concat(b.env, o.Environ.ProxyVars(), []string{"TMPDIR=" + b.temp()})
	}
	for _, name := range slices.Sorted(maps.Keys(o.Env)) {
		b.env = append(b.env, name+"="+o.Env[name])
	}
	return b, nil
}

// Home is where the commands' home directory is on the host.
func (b *Box) Home() string { return filepath.Join(b.dir, "home") }

func (b *Box) temp() string { return filepath.Join(b.dir, "tmp") }

// Confined reports whether commands run under bubblewrap.
func (b *Box) Confined() bool { return b.bubblewrap != "" }

// SurelyHas reports, without starting a command, whether a program is one of the system's own, which every command finds.
func (b *Box) SurelyHas(program string) bool {
	const dir = "/usr/bin"
	file, err := filepath.EvalSymlinks(filepath.Join(dir, program))
	return err == nil && filepath.Dir(file) == dir && !strings.Contains(program, "/") && slices.Contains(b.path, dir)
}

// Path is the name by which a command knows a mounted path of the host.
func (b *Box) Path(host string) string {
	if b.Confined() && within(host, b.dir) {
		return mountPoint + strings.TrimPrefix(host, b.dir)
	}
	return host
}

// Run returns the command's exit status. An error means that it could not be run at all.
// When ctx ends, the command is interrupted, and killed if that does not end it.
func (b *Box) Run(ctx context.Context, c Command) (int, error) {
	if b.Confined() {
		return b.runConfined(ctx, c)
	}
	return b.runUnconfined(ctx, c)
}

func (b *Box) runUnconfined(ctx context.Context, c Command) (int, error) {
	listeners, env, err := listen(c.Services)
	if err != nil {
		return 0, err
	}
	defer serve(ctx, c.Services, listeners)()

	program := c.Args[0]
	if path, ok := machine.Environ(b.env).Find(program); ok && !filepath.IsAbs(program) {
		program = path
	}
	cmd := exec.CommandContext(ctx, program, c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, slices.Concat(b.env, c.Env, env)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, c.Stdout, c.Stderr
	cmd.WaitDelay = grace
	return exitStatus(cmd, runInGroup(cmd))
}

// exitStatus tells a command that ran, however it ended, from one that did not.
func exitStatus(cmd *exec.Cmd, err error) (int, error) {
	if cmd.ProcessState == nil {
		return 0, errors.Join(fmt.Errorf("cannot start %s", cmd.Path), err)
	}
	return cmd.ProcessState.ExitCode(), nil
}

// within reports whether path is dir or lies under it.
func within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
