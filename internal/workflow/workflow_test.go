package workflow_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/org/pr-autopilot/internal/workflow"
)

const ci = `
on: push
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - {name: Check, run: make lint}
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - {name: Check, run: make test}
      - run: |
          go vet ./...
          go test ./...
  web:
    name: Web on ${{ matrix.node }}
    runs-on: ubuntu-latest
    defaults: {run: {working-directory: web}}
    steps:
      - {name: "Test with ${{ matrix.node }} again", run: npm test}
`

func TestCommand(t *testing.T) {
	tests := []struct{ name, check, step, want string }{
		{"the job tells steps of one name apart", "test", "Check", "make test"},
		{"a matrix leg belongs to its job", "lint (ubuntu, 1.26)", "Check", "make lint"},
		{"a step without a name is shown by its first line", "test", "Run go vet ./...", "go vet ./...\ngo test ./..."},
		{"an expression stands for anything, and the folder goes along", "Web on 22", "Test with 22 again", "cd web\nnpm test"},
		{"an action is no command", "test", "Run actions/checkout@v5", ""},
		{"a step that is not there", "test", "Deploy", ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := workflow.Command(ci, tt.check, tt.step); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
	if got := workflow.Command("defaults: {run: {working-directory: api}}"+ci, "lint", "Check"); got != "cd api\nmake lint" {
		t.Errorf("under the workflow's own folder, got %q", got)
	}
	if got := workflow.Command("{{", "test", "Check"); got != "" {
		t.Errorf("a file that does not parse gave %q", got)
	}
}

func TestLintFindsAFault(t *testing.T) {
	problems, err := workflow.Lint("on: pusj\njobs: {a: {runs-on: ubuntu-latest, steps: [run: 'true']}}\n")
	if err != nil || len(problems) != 1 || !strings.HasPrefix(problems[0], `1: unknown Webhook event "pusj"`) {
		t.Errorf("got %q, %v", problems, err)
	}
}

func TestTooLargeAFileIsRefused(t *testing.T) {
	doubling := ci + "    strategy:\n      matrix:\n        a0: &a0 [1]\n"
	for i := range 60 {
		doubling += fmt.Sprintf("        a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for name, source := range map[string]string{
		"by itself": ci + strings.Repeat("#\n", 128<<10), "through aliases": doubling, "through an alias within itself": ci + "env: &a [*a]",
	} {
		if _, err := workflow.Lint(source); err == nil || !strings.Contains(err.Error(), "over 256 KiB") {
			t.Errorf("%s: got %v", name, err)
		}
		if got := workflow.Command(source, "lint", "Check"); got != "" {
			t.Errorf("%s: it is read, and gives %q", name, got)
		}
	}
}

func TestMatches(t *testing.T) {
	tests := []struct {
		filter []string
		name   string
		want   bool
	}{
		{[]string{"release/*"}, "release/1", true},
		{[]string{"*"}, "release/1", false},
		{[]string{"**", "!main"}, "main", false},
		{[]string{"!main", "**"}, "main", true},
		{[]string{"v[0-9]+.x"}, "v12.x", true},
		{[]string{"mains?"}, "main", true},
		{[]string{"CI (Go 1.x)"}, "CI (Go 1.x)", true},
		{[]string{"C++"}, "C++", false},
		{nil, "main", false},
	}
	for _, tt := range tests {
		if got := workflow.Matches(tt.filter, tt.name); got != tt.want {
			t.Errorf("Matches(%q, %q) = %v", tt.filter, tt.name, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(ci, "test", "Check")
	f.Add("on: [push, schedule]\njobs: {a: &a {steps: [run: '${{ a }}', {uses: ./x}]}, b: *a}", `!C++ [a]\`, "Run a")
	f.Fuzz(func(t *testing.T, source, check, step string) {
		if workflow.Command(source, check, step) != "" && len(workflow.Parse(source).Jobs) == 0 {
			t.Error("a file with no job has a command")
		}
		problems, _ := workflow.Lint(source)
		for _, problem := range problems {
			line, _, _ := strings.Cut(problem, ": ")
			if _, err := strconv.Atoi(line); err != nil {
				t.Errorf("%q names no line", problem)
			}
		}
		if only := []string{workflow.Literal(check)}; utf8.ValidString(check) && (!workflow.Matches(only, check) || workflow.Matches(only, check+"x")) {
			t.Errorf("%q does not stand for %q alone", only, check)
		}
	})
}
