package hub_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// A clone holds the pull request's head, fetched shallow and without blobs, and one commit on top.
type clone struct {
	*fixture
	dir string
}

func (f *fixture) clone(secret, path string) clone {
	c := clone{fixture: f, dir: f.t.TempDir()}
	f.check(os.MkdirAll(filepath.Join(c.dir, filepath.Dir(path)), 0o755))
	f.check(os.WriteFile(filepath.Join(c.dir, path), []byte("new\n"), 0o644))
	for _, command := range []string{
		"init", "remote add origin " + strings.Replace(f.URL(), "//", "//x-access-token:"+secret+"@", 1) + ".git",
		"fetch --depth=1 --filter=blob:none origin " + f.pull.Head, "checkout FETCH_HEAD", "add .", "commit -m Fix",
	} {
		if out, err := c.git(command); err != nil {
			f.t.Fatalf("git %s: %v\n%s", command, err, out)
		}
	}
	return c
}

func (c clone) git(command string) (string, error) {
	cmd := exec.Command("git", strings.Fields("-c user.name=Test -c user.email=test@example.com "+command)...)
	cmd.Dir, cmd.Env = c.dir, append(gitrepo.Env(), "GIT_TERMINAL_PROMPT=0")
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func TestPushMovesThePullRequest(t *testing.T) {
	f := start(t)
	c := f.clone(f.job.Secret, "new.txt")
	if out, err := c.git("push origin HEAD:feature"); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	head, err := c.git("rev-parse HEAD")
	f.check(err)
	listed, err := c.git("ls-remote origin refs/pull/1/head")
	f.check(err)
	f.equal("the pull request's ref", head+"\trefs/pull/1/head", listed)

	event := f.Events[len(f.Events)-1]
	f.equal("a job's push parks CI", []any{"synchronize", true, true}, []any{event.Action, event.Silent, event.Parks})
}

func TestPushRefusals(t *testing.T) {
	tests := []struct {
		name, path string
		grants     forge.Grants
		rules      *forge.Rules
		want       string
	}{
		{"a read-only token", "a", forge.JobGrants().ReadOnly(), nil, "Permission to acme/widgets.git denied"},
		{"a ruleset", "a", forge.JobGrants(), &forge.Rules{Approvals: 1}, "GH013"},
		{"classic protection", "a", forge.JobGrants(), &forge.Rules{Classic: true, NoPushes: true}, "protected branch hook declined"},
		{"a workflow file", ".github/workflows/ci.yml", forge.JobGrants(), nil, "without `workflows` permission"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := start(t)
			before := f.pull.Head
			if tt.rules != nil {
				f.Rules["feature"] = *tt.rules
			}
			out, err := f.clone(f.Mint(forge.AppToken, forge.AppBot, tt.grants).Secret, tt.path).git("push origin HEAD:feature")
			if err == nil || !strings.Contains(out, tt.want) {
				t.Errorf("git push: %v, want a refusal with %q:\n%s", err, tt.want, out)
			}
			f.equal("the head", before, f.pull.Head)
		})
	}
}

func TestPushLosesToAnEarlierOne(t *testing.T) {
	f := start(t)
	c := f.clone(f.job.Secret, "new.txt")
	f.push("feature", "theirs.txt", "theirs\n")
	if out, err := c.git("push origin HEAD:feature"); err == nil || !strings.Contains(out, "rejected") {
		t.Errorf("git push: %v, want a rejection:\n%s", err, out)
	}
}
