package actions

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/text"
)

// writingTo returns a runner whose variable names a file, and a way to read that file.
func writingTo(t *testing.T, variable string) (Runner, func() string) {
	env := map[string]string{variable: filepath.Join(t.TempDir(), "file")}
	return Runner{Getenv: func(name string) string { return env[name] }}, func() string {
		data, err := os.ReadFile(env[variable])
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
}

func TestCommandStaysOnOneLine(t *testing.T) {
	var out strings.Builder
	Runner{Out: &out}.Mask("one\r\n::error::two %0A")
	if got, want := out.String(), "::add-mask::one%0D%0A::error::two %250A\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOutputCannotSetAnother(t *testing.T) {
	runner, read := writingTo(t, "GITHUB_OUTPUT")
	if err := runner.SetOutput("blockers", "EOF\nstate=ready"); err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile(`^blockers<<(\w{20,})\nEOF\nstate=ready\n(\w+)\n$`).FindStringSubmatch(read())
	if match == nil || match[1] != match[2] {
		t.Errorf("the file holds %q, want the value between two random delimiters", read())
	}
}

func TestSummaryKeepsWhatFits(t *testing.T) {
	runner, read := writingTo(t, "GITHUB_STEP_SUMMARY")
	large := strings.Repeat("x", 700<<10)
	for _, part := range []string{large, large, "Ready."} {
		if err := runner.AddSummary(text.Trusted(part)); err != nil {
			t.Fatal(err)
		}
	}
	if got := read(); got != large+"\n\n"+leftOut+"Ready.\n\n" {
		t.Errorf("the summary has %d bytes and ends in %q, want one large part, a note and the small part", len(got), got[len(got)-80:])
	}
}
