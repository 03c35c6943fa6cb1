package act_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/sim/world"
)

func TestFromInitThroughDoctorToAFixedPullRequest(t *testing.T) {
	installed := filepath.Join(t.TempDir(), "pr-autopilot.yml")
	e := engine(t, installed, release(t), false)
	run := e.Run
	// As on GitHub, what runs is the file on the default branch, which init wrote.
	e.Run = func(ctx context.Context, job *world.Job, variables []string, secrets map[string]string) error {
		api := variables[slices.IndexFunc(variables, func(v string) bool { return strings.HasPrefix(v, "GITHUB_API_URL=") })]
		url := strings.TrimPrefix(api, "GITHUB_API_URL=") + "/repos/acme/widgets/contents/.github/workflows/pr-autopilot.yml"
		if err := download(ctx, url, secrets["github-token"], installed); err != nil {
			return err
		}
		return run(ctx, job, variables, secrets)
	}
	play(t, "cli/init.txtar", e)
}

func download(ctx context.Context, url, token, to string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Accept", "application/vnd.github.raw")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	source, err := io.ReadAll(response.Body)
	return errors.Join(err, os.WriteFile(to, source, 0o600))
}

func command(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestTheReleaseTreeNeedsNoGo(t *testing.T) {
	dir := tree(t, "action.yml", ".github")
	dist := filepath.Join(dir, "dist")
	// With -trimpath, or for another platform, every package would be compiled again.
	command(t, root, "make", "dist", "VERSION=v1.2.3", "DIST="+dist, "PLATFORMS=linux/"+runtime.GOARCH, "DIST_FLAGS=")

	archives := filepath.Join(dist, "archives")
	command(t, archives, "sha256sum", "--check", "checksums.txt")
	command(t, archives, "tar", "-xf", "pr-autopilot-linux-"+runtime.GOARCH+".tar.gz")
	if got := command(t, archives, "./pr-autopilot", "--version"); got != "pr-autopilot version v1.2.3\n" {
		t.Errorf("--version prints %q", got)
	}

	hideGo(t)
	play(t, "review/story.txtar", engine(t, caller("pr-autopilot.yml"), dir, false))
}

// hideGo replaces each folder on PATH that has Go with links to all else in it.
func hideGo(t *testing.T) {
	t.Helper()
	path := filepath.SplitList(os.Getenv("PATH"))
	for i, dir := range path {
		if _, err := os.Stat(filepath.Join(dir, "go")); err == nil {
			path[i] = t.TempDir()
			command(t, dir, "find", dir+"/", "-mindepth", "1", "-maxdepth", "1", "!", "-name", "go", "-exec", "ln", "-st", path[i], "{}", "+")
		}
	}
	t.Setenv("PATH", strings.Join(path, string(filepath.ListSeparator)))
	if found, err := exec.LookPath("go"); err == nil {
		t.Fatalf("%s is still on PATH", found)
	}
}

func TestTheStampNamesTheOwnerAndPinsTheAction(t *testing.T) {
	dir := tree(t, "dist.mk", "go.mod", ".github", "workflows", "cmd")
	command(t, dir, "git", "init", "-q")
	command(t, dir, "git", "add", ".")
	command(t, dir, "make", "-f", "dist.mk", "stamp", "OWNER=my-org", "VERSION=v1.2.3")

	const want = `.github/workflows/autopilot.yml:uses: my-org/pr-autopilot@v1.2.3
.github/workflows/autopilot.yml:uses: my-org/pr-autopilot@v1.2.3
go.mod:module github.com/my-org/pr-autopilot
workflows/pr-autopilot.yml:uses: my-org/pr-autopilot/.github/workflows/autopilot.yml@v1
`
	got := command(t, dir, "git", "grep", "-oE", "(uses:|module) .*/pr-autopilot.*", "--", ".github", "go.mod", "workflows/pr-autopilot.yml")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
