package act_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/schema"
	"github.com/org/pr-autopilot/internal/sim/world"
)

var product world.Product

func TestMain(m *testing.M) {
	if err := prepare(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
}

// prepare downloads and builds, and then clears the environment, since act hands its own to every step.
func prepare() (err error) {
	if product, err = world.Prepare(context.Background(), ""); err != nil {
		return err
	}
	if _, err := schema.GraphQL(); err != nil {
		return err
	}
	if _, err := restapi.Routes(); err != nil {
		return err
	}
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		return err
	}
	build, modules, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	kept := map[string]string{"PATH": os.Getenv("PATH"), "GOCACHE": build, "GOMODCACHE": modules, "GOPROXY": "off"}
	os.Clearenv()
	for name, value := range kept {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return nil
}

// tree copies parts of the checkout, as a ref of the action would hold them.
func tree(t *testing.T, parts ...string) string {
	t.Helper()
	dir := t.TempDir()
	copyInto := exec.Command("cp", append(append([]string{"-R", "--parents"}, parts...), dir)...)
	copyInto.Dir = root
	if out, err := copyInto.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir
}

// release is a tree with a binary in it, and no source.
func release(t *testing.T) string {
	t.Helper()
	dir := tree(t, "action.yml", ".github")
	binary := filepath.Join(dir, "dist", "pr-autopilot-Linux-"+map[string]string{"amd64": "X64", "arm64": "ARM64"}[runtime.GOARCH])
	if out, err := exec.Command("install", "-D", product.Binary, binary).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir
}

func play(t *testing.T, story string, engine *world.Engine) {
	t.Helper()
	result := scenario.Player{Product: product, Engine: engine}.Play(t.Context(), filepath.Join(root, "testdata", "scenarios", story))
	if result.Failure != "" {
		for _, job := range result.Jobs {
			t.Logf("%s:\n%s", job.Name, job.Log())
		}
		t.Fatal(result.Failure)
	}
}

func caller(name string) string { return filepath.Join(root, "workflows", name) }

func TestTheReusableWorkflow(t *testing.T) {
	for _, story := range []string{"review/story.txtar", "issues/story.txtar"} {
		t.Run(story, func(t *testing.T) { play(t, story, engine(t, caller("pr-autopilot.yml"), release(t), false)) })
	}
}

func TestTheTwoJobsWrittenOut(t *testing.T) {
	play(t, "checks/repair.txtar", engine(t, caller("two-jobs.yml"), release(t), false))
}

func TestTheSingleStep(t *testing.T) {
	play(t, "review/story.txtar", engine(t, caller("single-step.yml"), release(t), true))
}

func TestARefWithoutBinariesBuildsFromSource(t *testing.T) {
	source := tree(t, "action.yml", "go.mod", "go.sum", "cmd", "internal", "workflows")
	play(t, "readiness/merge-group.txtar", engine(t, caller("single-step.yml"), source, true))
}
