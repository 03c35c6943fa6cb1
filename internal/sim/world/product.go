package world

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/org/pr-autopilot/internal/sim/cache"
	"github.com/org/pr-autopilot/internal/sim/forge"
)

// A Product is a pr-autopilot binary, with its tools installed.
type Product struct {
	Binary string
	// ToolCache is its RUNNER_TOOL_CACHE.
	ToolCache string
	// Claude is the path of the Claude Code that it installed.
	Claude string

	// standIn builds the program that can take Claude Code's place, the first time that it is called.
	standIn func() (string, error)
}

// forInstall selects what a download needs of the machine's environment. No model key is among it.
var forInstall = regexp.MustCompile(`(?i)^(PATH|HOME|(https?|no|all)_proxy|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|npm_config_\w+)=`)

// Prepare has a binary install its tools. If binary is "", it first builds one from the checkout.
func Prepare(ctx context.Context, binary string) (Product, error) {
	var err error
	if binary == "" {
		binary, err = build(ctx, "cmd/pr-autopilot")
	} else {
		binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return Product{}, err
	}
	product := Product{Binary: binary}
	product.standIn = sync.OnceValues(func() (string, error) { return build(ctx, "internal/sim/standin") })
	product.ToolCache, err = cache.Locked("tools", func(tools string) error {
		install := exec.CommandContext(ctx, binary, "install")
		install.Env = append(forge.Filter(os.Environ(), forInstall.MatchString), "RUNNER_TOOL_CACHE="+tools)
		path, err := output(install)
		product.Claude = strings.TrimSpace(path)
		return err
	})
	return product, err
}

// Improvise gives later jobs a stand-in for Claude Code, which needs no script.
func (w *World) Improvise() (err error) {
	w.Model.Improvise()
	w.Inputs["claude-path"], err = w.product.standIn()
	return err
}

func build(ctx context.Context, command string) (string, error) {
	root, err := cache.ModuleRoot()
	if err != nil {
		return "", err
	}
	return cache.Locked("sim/"+filepath.Base(command), func(binary string) error {
		// Without the commit stamped in, an unchanged product is not linked again.
		compile := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", binary, "./"+command)
		compile.Dir, compile.Env = root, append(os.Environ(), "CGO_ENABLED=0")
		_, err := output(compile)
		return err
	})
}

func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, &stderr)
	}
	return string(out), nil
}
