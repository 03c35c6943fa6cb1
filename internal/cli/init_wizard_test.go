package cli

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/setup"
)

// TestWizard goes through the questions in their plain form, which takes a line for each answer.
func TestWizard(t *testing.T) {
	t.Setenv("TERM", "dumb")
	const existing = "label: Mine\nqa: make mine\n"
	const answered = "--qa=true --reviewer=codex --suggest=false --label=New --model-auth=api-key --push=token"
	tests := []struct {
		name, flags, typed string
		config, shows      string
		reviewToken        bool
	}{
		{"a config that stays is the one that is shown", "", "2\n1\n", "label: Mine", `(?s)QA +make mine.*CLAUDE_CODE_OAUTH_TOKEN`, false},
		{"the workflow is made for a config that is kept", answered, "n\n", "label: Mine", `label create Mine`, false},
		{"or for the one that replaces it", answered, "y\n", "label: New", `label create New`, true},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			root := t.TempDir()
			if err := os.CopyFS(root, fstest.MapFS{config.Path: {Data: []byte(existing)}}); err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			process := Process{In: iotest.OneByteReader(strings.NewReader(tt.typed)), Out: &out, ErrOut: &out}
			in := &initializer{terminal: &terminal{Process: process, configPath: config.Path}, root: root, survey: setup.Look(os.DirFS(root), "main")}
			if err := errors.Join(in.command().ParseFlags(strings.Fields(tt.flags)), in.write(t.Context())); err != nil {
				t.Fatal(err)
			}

			written, _ := os.ReadFile(filepath.Join(root, config.Path))
			workflow, _ := os.ReadFile(filepath.Join(root, in.survey.Workflows.OurPath()))
			if !strings.Contains(string(written), tt.config) || !regexp.MustCompile(tt.shows).MatchString(out.String()) {
				t.Errorf("the config is:\n%s\nand the terminal showed:\n%s", written, out.String())
			}
			if strings.Contains(string(workflow), "review-token:") != tt.reviewToken {
				t.Errorf("the workflow is:\n%s", workflow)
			}
		})
	}
}
