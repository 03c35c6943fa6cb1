package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

var breach = regexp.MustCompile(`^> (! )?expect | is in `)

// The isolation scenarios prove something only if the sandbox is what makes them pass.
func TestIsolationScenariosFailWithoutTheSandbox(t *testing.T) {
	const scenarios = "../../testdata/scenarios"
	product, err := world.Prepare(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	files, err := scenario.Find(filepath.Join(scenarios, "trust", "isolation"))
	if err != nil {
		t.Fatal(err)
	}
	copyWith := func(t *testing.T, first, from, dir string) string {
		text, err := os.ReadFile(from)
		if err != nil {
			t.Fatal(err)
		}
		to := filepath.Join(dir, filepath.Base(from))
		if err := os.WriteFile(to, append([]byte(first), text...), 0o600); err != nil {
			t.Fatal(err)
		}
		return to
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			copyWith(t, "", filepath.Join(scenarios, "_fixtures.txtar"), dir)
			result := scenario.Player{Product: product}.Play(t.Context(), copyWith(t, "config 'sandbox: {mode: off}'\n", file, dir))
			if len(result.Jobs) == 0 || result.Jobs[0].ExitCode != 0 {
				t.Fatalf("the round did not run: %s", result.Failure)
			}
			if !breach.MatchString(result.Failure) {
				t.Errorf("with sandbox.mode: off, it should fail on an expectation or a leak, and not with %q", result.Failure)
			}
		})
	}
}
