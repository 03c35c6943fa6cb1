package command

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

func read(t *testing.T, pattern string) string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join("../../..", pattern))
	var all strings.Builder
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(data)
	}
	return all.String()
}

func verbsIn(source, pattern string) []Verb {
	var verbs []Verb
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1) {
		verbs = append(verbs, Verb(match[1]))
	}
	return slices.Sorted(slices.Values(verbs))
}

func TestEveryVerbIsListedDocumentedAndPlayed(t *testing.T) {
	declared := verbsIn(read(t, "internal/policy/command/command.go"), `Verb = "(\w+)"`)
	if diff := cmp.Diff(declared, slices.Sorted(slices.Values(Verbs()))); diff != "" {
		t.Errorf("Verbs (-declared +listed):\n%s", diff)
	}
	if diff := cmp.Diff(declared, verbsIn(read(t, "docs/commands.md"), "(?m)^\\| `(\\w+)")); diff != "" {
		t.Errorf("docs/commands.md (-declared +documented):\n%s", diff)
	}
	played := verbsIn(read(t, "testdata/scenarios/*/*.txtar"), `(?m)^comment (?:maintainer|author) '/autopilot (\w+)`)
	for _, verb := range declared {
		if !slices.Contains(played, verb) {
			t.Errorf("no scenario has a writer comment /autopilot %s", verb)
		}
	}
}

// typed is a command in its plainest form.
func typed(c Command) string {
	if c.Verb == Fix {
		return prefix + " fix\n" + c.Text
	}
	words := []string{prefix, string(c.Verb)}
	if c.For > 0 {
		words = append(words, fmt.Sprintf("%dms", c.For.Milliseconds()))
	}
	return strings.Join(append(words, c.Text, task.JoinRules(c.Rules, " ")), " ")
}

func FuzzParse(f *testing.F) {
	for _, body := range []string{
		"/autopilot stop", " /Autopilot  Merge!\r\nThanks", "/autopilot hold 1h30m for the release", "/autopilot hold 9999999999d",
		"/autopilot fix\nquote it\n/autopilot merge", "/autopilot allow too_large, secret", "/autopilot\nmerge", "> /autopilot merge",
	} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		cmd := In(pull.Comment{Body: body})
		for _, other := range []pull.Comment{{Body: "> " + body}, {Body: "Try:\n" + body}, {Body: body, Edited: time.Unix(1, 0)}} {
			if got := In(other); got.Verb != "" {
				t.Fatalf("%+v is taken for %s", other, got.Verb)
			}
		}
		if cmd.Verb == "" {
			return
		}
		first, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
		if !slices.Contains(Verbs(), cmd.Verb) || !strings.Contains(strings.ToLower(first), string(cmd.Verb)) || cmd.For < 0 {
			t.Fatalf("the first line does not say %+v", cmd)
		}
		if diff := cmp.Diff(cmd, In(pull.Comment{Body: typed(cmd)})); diff != "" {
			t.Errorf("typed again as %q (-first +second):\n%s", typed(cmd), diff)
		}
		if diff := cmp.Diff(cmd, In(pull.Comment{Body: body + "\n/autopilot merge"})); diff != "" && cmd.Verb != Fix {
			t.Errorf("a later line changes it (-alone +with):\n%s", diff)
		}
	})
}
