package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// gitTimeout ends a git that waits for ever, as it would on a .gitignore that is a pipe.
const gitTimeout = 15 * time.Minute

// invocation is one run of git.
type invocation struct {
	args  []string
	stdin string
	env   []string
}

// gitError is git's own account of a failure.
type gitError struct {
	command string
	status  int
	stderr  string
}

func (e *gitError) Error() string {
	return fmt.Sprintf("git %s: %s", e.command, strings.Join(strings.Fields(e.stderr), " "))
}

func (w *Workspace) git(ctx context.Context, args ...string) (string, error) {
	return w.run(ctx, invocation{args: args})
}

// run returns git's standard output, after a failure too.
func (w *Workspace) run(ctx context.Context, in invocation) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, w.program, in.args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = w.WorkTree, &stdout, &stderr
	cmd.WaitDelay = time.Second
	if in.stdin != "" {
		cmd.Stdin = strings.NewReader(in.stdin)
	}
	cmd.Env = slices.Concat([]string{
		"GIT_DIR=" + w.GitDir, "GIT_WORK_TREE=" + w.WorkTree,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ATTR_NOSYSTEM=1",
		"GIT_LITERAL_PATHSPECS=1", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C",
		"PATH=" + strings.Join(w.environ.Path(), string(os.PathListSeparator)),
	}, w.environ.Only("SYSTEMROOT"), in.env)

	err := cmd.Run()
	if ctx.Err() != nil {
		return "", fmt.Errorf("git %s: %w", in.args[0], ctx.Err())
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = &gitError{command: in.args[0], status: exit.ExitCode(), stderr: stderr.String()}
	}
	return stdout.String(), err
}

// records splits the output of a command that was given -z.
func records(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}

// terminated is the input of a command that was given -z.
func terminated(records []string) string {
	return strings.Join(records, "\x00") + "\x00"
}
