package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/sim/world"
)

// standIn takes the product's place: it runs the shell script in the input "do".
const standIn = "#!/bin/sh\neval \"$INPUT_DO\"\n"

func play(t *testing.T, file string) Result {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "stand-in")
	if err := os.WriteFile(binary, []byte(standIn), 0o755); err != nil {
		t.Fatal(err)
	}
	return Player{Product: world.Product{Binary: binary}}.Play(t.Context(), file)
}

func TestLanguage(t *testing.T) {
	files, err := Find("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			if result := play(t, file); result.Failure != "" {
				t.Errorf("%s\n%v", result.Failure, result.Transcript)
			}
		})
	}
}

func TestFailures(t *testing.T) {
	tests := []struct{ name, script, want string }{
		{"an unmet expectation", "expect pushes 1", ":2: pushes: 0"},
		{"a negated one that holds", "! expect pushes 0", "pushes: 0"},
		{"negation does not hide a mistake", "! expect reply nowhere:1", "no thread was started at nowhere:1"},
		{"an unknown verb", "pr frobnicate", "use one of:"},
		{"an unknown flag", "pr open --drafty", "unknown flag --drafty"},
		{"a missing argument", "comment maintainer", "TEXT is missing"},
		{"an unknown person", "comment maintaner Hi", `nobody is called "maintaner"`},
		{"a missing fixture", "push author head a.txt", `no fixture "a.txt"`},
		{"a line that does not exist", "review maintainer README.md:99 Hm", "has no line 99"},
		{"a failing job", "autopilot run 'do=exit 3'", "exit status 3"},
		{"a leaked key", "autopilot run 'do=echo $INPUT_ANTHROPIC_API_KEY'", "is in the log"},
		{"a leaked token", "autopilot run 'do=echo a=$INPUT_GITHUB_TOKEN >$GITHUB_OUTPUT'", "is in an output"},
		{"a malformed output", "autopilot run 'do=echo oops >$GITHUB_OUTPUT'", "cannot read this line"},
		{"an unimplemented request", "autopilot run 'do=git ls-remote $GITHUB_SERVER_URL/a/b; true'", "does not implement GET /a/b"},
		{"an unused turn", "model runs true", "never asked"},
		{"an unmet fault", "github fails nothing", "no request met the fault"},
		{"a skip", "skip", "cannot be skipped"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "story.txtar")
			if err := os.WriteFile(file, []byte("pr open\n"+tt.script+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
			if got := play(t, file).Failure; !strings.Contains(got, tt.want) {
				t.Errorf("the failure is %q, want one with %q", got, tt.want)
			}
		})
	}
}

func TestFindNeedsAScenario(t *testing.T) {
	if files, err := Find(filepath.Join("testdata", sharedFixtures)); err == nil {
		t.Errorf("found %v among the shared fixtures", files)
	}
}

func TestReferenceNamesEveryVerbAndFlag(t *testing.T) {
	reference, err := os.ReadFile("../../../docs/scenarios.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range language() {
		// The reference lists together the verbs that differ only in their first word.
		name := strings.NewReplacer("issue ", "pr ", "once ", "whenever ").Replace(v.name())
		words := []string{"`" + name}
		for _, flag := range flagUsage.FindAllStringSubmatch(v.usage, -1) {
			words = append(words, flag[1])
		}
		for _, word := range words {
			if !strings.Contains(string(reference), word) {
				t.Errorf("docs/scenarios.md does not mention %s, of `%s`", word, v.name())
			}
		}
	}
}
