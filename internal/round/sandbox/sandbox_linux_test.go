package sandbox_test

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/sandbox"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == sandbox.InnerCommand {
		os.Exit(sandbox.Inner(os.Args[2:]))
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newBox returns a box, and a command that runs a script in a writable directory of it.
func newBox(t *testing.T, environ machine.Environ, script string) (*sandbox.Box, sandbox.Command) {
	t.Helper()
	bubblewrap, err := sandbox.Ensure(t.Context(), os.Environ(), slog.Default())
	must(t, err)
	dir := t.TempDir()
	work := filepath.Join(dir, "work")
	must(t, os.Mkdir(work, 0o755))
	box, err := sandbox.New(sandbox.Options{Bubblewrap: bubblewrap, Dir: dir, Environ: append(machine.Environ{"PATH=/usr/bin:/bin"}, environ...)})
	must(t, err)
	return box, sandbox.Command{Args: []string{"sh", "-c", script}, Dir: work, Mounts: []sandbox.Mount{{Path: work, Writable: true}}}
}

func TestToolsUnderTheHomeWorkAndTheRestOfItIsHidden(t *testing.T) {
	home := t.TempDir()
	for path, content := range map[string]string{
		".tool/bin/tool":                "#!/bin/sh\ncat " + home + "/.tool/lib/data\n",
		".tool/lib/data":                "tool\n",
		".local/share/apps/app/bin/app": "#!/bin/sh\necho app\n",
		".tool/credentials":             "canary\n",
		".local/share/keyrings/keys":    "canary\n",
		".local/bin/.keep":              "",
		".profile":                      "canary\n",
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(home, path)), 0o755))
		must(t, os.WriteFile(filepath.Join(home, path), []byte(content), 0o755))
	}
	must(t, os.Symlink(home+"/.local/share/apps/app/bin/app", home+"/.local/bin/app"))
	box, c := newBox(t, machine.Environ{"HOME=" + home, "PATH=" + strings.ReplaceAll("~:~/.tool/bin:~/.local/bin:/usr/bin:/bin", "~", home)},
		"tool; app; grep -rl canary "+home+"; touch "+home+"/.tool/bin/x || echo read-only; touch here ~/there && echo writable; exit 4")
	var output strings.Builder
	c.Stdout = &output

	status, err := box.Run(t.Context(), c)
	if want := "tool\napp\nread-only\nwritable\n"; status != 4 || err != nil || output.String() != want {
		t.Errorf("got %d, %v, %q; want 4 and %q", status, err, output.String(), want)
	}
}

// Run waits for the end of the output, so it would never return if the child that holds it open lived on.
func TestNoProcessOutlivesTheCommand(t *testing.T) {
	box, c := newBox(t, nil, "setsid tail -f /dev/null & echo out; echo err >&2")
	var output strings.Builder
	c.Stdout, c.Stderr = &output, &output
	if status, err := box.Run(t.Context(), c); status != 0 || err != nil || output.String() != "out\nerr\n" {
		t.Errorf("got %d, %v, %q", status, err, output.String())
	}
}

func TestAnInterruptedCommandGetsItsLastWord(t *testing.T) {
	box, c := newBox(t, nil, "trap 'exit 9' INT; tail -f /dev/null & echo ready; wait")
	ctx, cancel := context.WithCancel(t.Context())
	r, w := io.Pipe()
	c.Stdout = w
	go func() {
		_, _ = bufio.NewReader(r).ReadString('\n')
		cancel()
	}()
	if status, err := box.Run(ctx, c); status != 9 || err != nil {
		t.Errorf("got %d, %v", status, err)
	}
}

func TestASandboxThatCannotStartIsNotTheCommandsFailure(t *testing.T) {
	box, c := newBox(t, nil, "true")
	c.Mounts = append(c.Mounts, sandbox.Mount{Path: filepath.Join(t.TempDir(), "missing")})
	if _, err := box.Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), "missing") {
		t.Errorf("got %v", err)
	}
}

func TestCorepackStandsInOnlyForAMissingPackageManager(t *testing.T) {
	bin := withPrograms(t, map[string]string{"corepack": `echo "corepack $* keys=${COREPACK_INTEGRITY_KEYS-unset}"`, "yarn": "echo installed"})
	tools := t.TempDir() // the machine may have a pnpm of its own
	must(t, os.Symlink("/bin/sh", filepath.Join(tools, "sh")))
	box, c := newBox(t, machine.Environ{"PATH=" + bin + ":" + tools, "COREPACK_INTEGRITY_KEYS="}, "pnpm run lint; yarn")
	var output strings.Builder
	c.Stdout, c.Stderr = &output, &output
	if status, err := box.Run(t.Context(), c); status != 0 || err != nil || output.String() != "corepack pnpm run lint keys=\ninstalled\n" {
		t.Errorf("got %d, %v, %q", status, err, output.String())
	}
}

func TestNodeModulesShowNeitherACheckoutNorARegistrysPassword(t *testing.T) {
	home := t.TempDir()
	must(t, os.CopyFS(home, fstest.MapFS{
		"tools/node_modules/tool/index.js":  {Data: []byte("tool\n")},
		"tools/node_modules/.modules.yaml":  {Data: []byte("canary\n")},
		"tools/.npmrc":                      {Data: []byte("canary\n")},
		"job/node_modules/.cache/env":       {Data: []byte("canary\n")},
		"clone/web/node_modules/.cache/env": {Data: []byte("canary\n")},
		"clone/.git/config":                 {Data: []byte("canary\n")},
	}))
	path := "PATH=/usr/bin:/bin"
	for _, project := range []string{"tools", "job", "clone/web"} {
		dir := filepath.Join(home, project, "node_modules", ".bin")
		must(t, os.Mkdir(dir, 0o755))
		path += ":" + dir
	}
	box, c := newBox(t, machine.Environ{"HOME=" + home, "GITHUB_WORKSPACE=" + home + "/job", path}, "grep -rh . "+home)
	var output strings.Builder
	c.Stdout = &output

	if _, err := box.Run(t.Context(), c); err != nil || output.String() != "tool\n" {
		t.Errorf("got %v, %q; want only the tool", err, output.String())
	}
}
