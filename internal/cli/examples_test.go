package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
	"github.com/org/pr-autopilot/workflows"
)

// blocks are the docs' code blocks in a language, but for those that show a mistake and its message.
func blocks(t *testing.T, language string) []string {
	t.Helper()
	pages, _ := filepath.Glob("../../docs/*.md")
	var found []string
	for _, name := range pages {
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```\n(\n```text)?").FindAllStringSubmatch(string(page), -1) {
			if match[2] == "" || language != "yaml" {
				found = append(found, match[1])
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("the docs have no %s block", language)
	}
	return found
}

func TestEveryConfigInTheDocsIsValid(t *testing.T) {
	for _, example := range blocks(t, "yaml") {
		if strings.Contains(example, "\njobs:") {
			continue // a workflow
		}
		if _, err := config.Parse("example", []byte(example), reviewer.Names()); err != nil {
			t.Errorf("%v, in:\n%s", err, example)
		}
	}
}

// examples are the command lines in every --help, and in the shell blocks of the docs.
func examples(t *testing.T) []string {
	t.Helper()
	var source strings.Builder
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		source.WriteString(cmd.Example + "\n")
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(rootCommand(&terminal{}))
	source.WriteString(strings.Join(blocks(t, "sh"), "\n"))
	var lines []string
	for _, match := range regexp.MustCompile(`(?m)(?:^|\| ) *pr-autopilot (.*?)(?: +[#>] .*)?$`).FindAllStringSubmatch(source.String(), -1) {
		lines = append(lines, match[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

// story runs an example in a repository that is set up, where #1 stands for #412 and is ready.
func story(example string) string {
	line := "cli " + strings.NewReplacer("acme/widgets#412", "'acme/widgets#1'", "412", "1").Replace(example)
	switch {
	case example == "init":
		line += " --yes --force" // in place of a person's answers
	case example == "run", strings.Contains(example, "--watch"):
		line = "nth 1 'GET .*/variables/' autopilot interrupted\n" + line
	case strings.HasPrefix(example, "ship") && !strings.Contains(example, "--dry-run"):
		line = "model writes greet.sh prompt.md\nmodel answers fixed Done.\n" + line
	case strings.HasPrefix(example, "inspect") && strings.HasSuffix(example, " -"):
		line = strings.TrimSuffix(line, "-") + "change.diff" // in place of the pipe
	}
	return "repo secret ANTHROPIC_API_KEY AUTOPILOT_PUSH_TOKEN\npr open --label AI-Fixable prompt.md\n" + line + `
-- .github/workflows/pr-autopilot.yml --
` + workflows.Caller + `-- .github/workflows/ci.yml --
name: CI
-- .github/pr-autopilot.yml --
qa: "true"
limits: {settle: 0}
-- draft.yml --
-- summary.md --
-- .killshot.json --
{"maxRetries": 2}
-- prompt.md --
Mend {{issueTitle}}.
-- change.diff --
--- a/notes.md
+++ b/notes.md
@@ -1 +1 @@
-Helo
+Hello
`
}

func TestEveryExampleRuns(t *testing.T) {
	product, err := world.Prepare(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples(t) {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "example.txtar")
			if err := os.WriteFile(file, []byte(story(example)), 0o600); err != nil {
				t.Fatal(err)
			}
			if result := (scenario.Player{Product: product}).Play(t.Context(), file); result.Failure != "" {
				t.Error(result.Failure)
			}
		})
	}
}
