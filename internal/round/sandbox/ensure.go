package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// InnerCommand is the first argument with which our program must call Inner.
const InnerCommand = "sandbox-init"

const (
	orTurnOff     = "on a throwaway machine, `sandbox.mode: off` runs without one"
	appArmorLimit = "kernel.apparmor_restrict_unprivileged_userns"
	probeTime     = 30 * time.Second
	installTime   = 5 * time.Minute
)

var errNeedsLinux = errors.New("the sandbox needs Linux: use a Linux runner; " + orTurnOff)

// Ensure returns the path of a bubblewrap that works, and installs one if it may.
func Ensure(ctx context.Context, environ machine.Environ, log *slog.Logger) (string, error) {
	if runtime.GOOS != "linux" {
		return "", errNeedsLinux
	}
	path, ok := environ.Find("bwrap")
	if !ok {
		log.Info("Installing bubblewrap")
		err := install(ctx, environ)
		if path, ok = environ.Find("bwrap"); !ok {
			return "", fmt.Errorf("the sandbox needs bubblewrap, which is not on PATH and could not be installed (%w): "+
				"install the package `bubblewrap` in an earlier step; %s", err, orTurnOff)
		}
	}
	err := probe(ctx, path)
	// Ubuntu keeps user namespaces from ordinary users. That setting is ours to
	// change on a runner, and not on somebody's own computer.
	if err != nil && appArmorRestricts() && environ.Get("GITHUB_ACTIONS") == "true" {
		log.Info("Allowing user namespaces, which bubblewrap needs")
		if asRoot(ctx, environ, "sysctl", "-w", appArmorLimit+"=0") == nil {
			err = probe(ctx, path)
		}
	}
	switch {
	case err == nil:
		return path, nil
	case appArmorRestricts():
		return "", fmt.Errorf("AppArmor keeps bubblewrap from making a sandbox (%w): run `sudo sysctl -w %s=0`; %s",
			err, appArmorLimit, orTurnOff)
	default:
		return "", fmt.Errorf("bubblewrap cannot make a sandbox here (%w): it needs user namespaces, which most containers "+
			"lack, so use a virtual machine such as ubuntu-latest; %s", err, orTurnOff)
	}
}

// probe is not cut short with its caller: a bubblewrap that is killed as it starts leaves a child that waits for it for ever.
func probe(ctx context.Context, bubblewrap string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTime)
	defer cancel()
	args := slices.Concat(isolation, []string{"--ro-bind", "/", "/", "--proc", "/proc", bubblewrap, "--version"})
	return quietly(exec.CommandContext(ctx, bubblewrap, args...), machine.Environ{})
}

func appArmorRestricts() bool {
	value, err := os.ReadFile("/proc/sys/" + strings.ReplaceAll(appArmorLimit, ".", "/"))
	return err == nil && string(bytes.TrimSpace(value)) == "1"
}

func install(ctx context.Context, environ machine.Environ) error {
	if _, ok := environ.Find("apt-get"); !ok {
		return errors.New("there is no apt-get")
	}
	get := []string{"-o", "DPkg::Lock::Timeout=120", "install", "-y", "-qq", "--no-install-recommends", "bubblewrap"}
	// A runner's package lists are usually fresh enough, and updating them is slow.
	if asRoot(ctx, environ, "apt-get", get...) == nil {
		return nil
	}
	updateErr := asRoot(ctx, environ, "apt-get", "update", "-qq")
	if err := asRoot(ctx, environ, "apt-get", get...); err != nil {
		return errors.Join(updateErr, err)
	}
	return nil
}

// asRoot runs a program as root, if that takes no password.
func asRoot(ctx context.Context, environ machine.Environ, program string, args ...string) error {
	if os.Geteuid() != 0 {
		program, args = "sudo", slices.Concat([]string{"-n", program}, args)
	}
	path, ok := environ.Find(program)
	if !ok {
		return fmt.Errorf("there is no %s", program)
	}
	ctx, cancel := context.WithTimeout(ctx, installTime)
	defer cancel()
	env := slices.Concat(environ.ProxyVars(), environ.TrustVars(), machine.Environ{
		"PATH=" + environ.Get("PATH") + ":/usr/sbin:/sbin", "DEBIAN_FRONTEND=noninteractive",
	})
	return quietly(exec.CommandContext(ctx, path, args...), env)
}

// quietly runs a command, and keeps only the last line that a failing one printed.
func quietly(cmd *exec.Cmd, env machine.Environ) error {
	cmd.Env, cmd.WaitDelay = env, time.Second // what sudo started outlives it, and keeps the pipe
	output, err := cmd.CombinedOutput()
	if output = bytes.TrimSpace(output); err != nil && len(output) > 0 {
		return errors.New(string(output[bytes.LastIndexByte(output, '\n')+1:]))
	}
	return err
}
