package cli

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
)

// git asks git about the current folder. The answer is empty if it has none.
func (p Process) git(ctx context.Context, args ...string) string {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Env = p.Environ
	answer, err := cmd.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(answer))
}

// checkoutRoot is the current folder, if that is in no checkout.
func (p Process) checkoutRoot(ctx context.Context) string {
	return filepath.Clean(p.git(ctx, "rev-parse", "--show-cdup"))
}

// localBases is git's idea of the branches that pull requests go into, for when GitHub cannot be asked.
func (p Process) localBases(ctx context.Context) []string {
	exists := func(branch string) bool {
		return p.git(ctx, "for-each-ref", "refs/heads/"+branch, "refs/remotes/origin/"+branch) != ""
	}
	first := strings.TrimPrefix(p.git(ctx, "symbolic-ref", "--short", "refs/remotes/origin/HEAD"), "origin/")
	for _, usual := range []string{"main", "master"} {
		if first == "" && exists(usual) {
			first = usual
		}
	}
	bases := []string{cmp.Or(first, p.git(ctx, "branch", "--show-current"), "main")}
	if bases[0] != "dev" && exists("dev") {
		return append(bases, "dev")
	}
	return bases
}
