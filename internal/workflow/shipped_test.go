package workflow_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/org/pr-autopilot/internal/workflow"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func shipped(t *testing.T) []string {
	t.Helper()
	callers, _ := filepath.Glob("../../workflows/*.yml")
	own, _ := filepath.Glob("../../.github/workflows/*.yml")
	if len(callers) == 0 || len(own) == 0 {
		t.Fatal("no workflows found")
	}
	return append(callers, own...)
}

func TestShippedWorkflowsLint(t *testing.T) {
	for _, file := range shipped(t) {
		if problems, err := workflow.Lint(read(t, file)); err != nil || len(problems) > 0 {
			t.Errorf("%s: %q, %v", file, problems, err)
		}
	}
}

// actionlint knows the inputs only of popular and local actions, so ours are checked here.
func TestShippedWorkflowsUseOnlyInputsThatReachTheBinary(t *testing.T) {
	action := read(t, "../../action.yml")
	var declared struct{ Inputs map[string]struct{} }
	if err := yaml.Unmarshal([]byte(action), &declared); err != nil {
		t.Fatal(err)
	}
	for name := range declared.Inputs {
		variable := "INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		if !strings.Contains(action, variable+": ${{ inputs."+name+" }}") {
			t.Errorf("action.yml does not pass %s as %s", name, variable)
		}
	}
	for _, file := range shipped(t) {
		var parsed struct {
			Jobs map[string]struct {
				Steps []struct {
					Uses string
					With map[string]string
				}
			}
		}
		if err := yaml.Unmarshal([]byte(read(t, file)), &parsed); err != nil {
			t.Fatal(err)
		}
		for _, job := range parsed.Jobs {
			for _, step := range job.Steps {
				for name := range step.With {
					if _, ok := declared.Inputs[name]; !ok && strings.HasPrefix(step.Uses, "org/pr-autopilot@") {
						t.Errorf("%s passes %s, which action.yml does not have", file, name)
					}
				}
			}
		}
	}
}

func TestReadmeShowsTheCallerAsShipped(t *testing.T) {
	block := regexp.MustCompile("(?s)```yaml\n(name: pr-autopilot\n.*?)```").FindStringSubmatch(read(t, "../../README.md"))
	if block == nil || block[1] != read(t, "../../workflows/pr-autopilot.yml") {
		t.Error("the workflow in README.md differs from workflows/pr-autopilot.yml")
	}
}
