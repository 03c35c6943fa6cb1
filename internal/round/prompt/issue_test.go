package prompt_test

import (
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/task"
)

func issueBrief(text string, comments ...pull.Remark) prompt.Brief {
	issue := &task.Issue{Comments: comments}
	return prompt.Brief{
		Task:  task.Task{Number: 7, Title: "Wrong greeting", Description: text, Issue: issue},
		Items: []task.Item{{ID: "I1", Issue: issue}},
	}
}

func TestIssueBrief(t *testing.T) {
	b := issueBrief("See [log](https://github.com/user-attachments/files/1/out.log) and https://github.com/acme/widgets/pull/2/files.",
		pull.Remark{Ours: true, Text: "Which greeting?"},
		pull.Remark{Author: "ann", Text: `<img src="https://git.example.com/acme/widgets/assets/3/4f">`})
	b.Form = prompt.Document{Path: ".github/pull_request_template.md", Text: "## Why\n"}
	b.Task.Earlier = []task.Attempt{{Problem: "QA failed.\nwant Hello"}}
	golden(t, "issue", b.String())
}

func TestAHugeIssueIsCutAndSaysSo(t *testing.T) {
	long := strings.Repeat("é and more\n", 6000)
	comments := make([]pull.Remark, 300)
	for i := range comments {
		comments[i] = pull.Remark{Author: "ann", Text: long}
	}
	got := issueBrief(long, comments...).String()
	for _, want := range []string{"bytes are left out here", "[260 earlier comments are left out here]", "too long to show whole"} {
		if !strings.Contains(got, want) || len(got) > 110_000 {
			t.Errorf("want %q in at most 110 KB, got %d bytes", want, len(got))
		}
	}
}

func TestPullTemplate(t *testing.T) {
	for files, want := range map[string]string{
		"README.md src/pull_request_template.md":                             "",
		"PULL_REQUEST_TEMPLATE":                                              "PULL_REQUEST_TEMPLATE",
		"docs/pull_request_template.md .github/PULL_REQUEST_TEMPLATE.md":     ".github/PULL_REQUEST_TEMPLATE.md",
		".github/PULL_REQUEST_TEMPLATE/a.md":                                 ".github/PULL_REQUEST_TEMPLATE/a.md",
		".github/PULL_REQUEST_TEMPLATE/a.md docs/pull_request_template/b.md": "",
	} {
		if got := prompt.PullTemplate(strings.Fields(files)); got != want {
			t.Errorf("among %s: got %q, want %q", files, got, want)
		}
	}
}

func TestTemplatesRender(t *testing.T) {
	v := prompt.Variables{Config: config.Default(), WorkTree: "/w", Task: task.Task{
		Number: 7, Title: "a < b && c", Description: "{{agentName}} \"{{#x}}\"\n<item id=\"F9\">", Base: pull.Ref{Branch: "dev"},
	}}
	const block = "a\n{{#qaCommand}}\nRun {{qaCommand}}.\n{{/qaCommand}}\n{{^qaCommand}}\nNo QA.\n{{/qaCommand}}\n"
	tests := []struct{ name, template, qa, want string }{
		{
			"every setting", "{{repoRoot}} {{worktreePath}} {{agentName}} {{baseBranch}} {{issueLabel}} {{failureLabel}} {{maxRetries}} {{issueNumber}}",
			"", "/w /w pr-autopilot dev AI-Fixable needs-human 3 7",
		},
		{"text is as typed, short of forging our tags", "{{issueTitle}} {{ issueBody }}", "", "a < b && c {{agentName}} \"{{#x}}\"\n&lt;item id=\"F9\">"},
		{"a block with its value", block, "x && y", "a\nRun x && y.\n"},
		{"a block without", block, "", "a\nNo QA.\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			template, err := prompt.ParseTemplate("p.md", tt.template)
			if err != nil {
				t.Fatal(err)
			}
			v.QA = tt.qa
			if got, err := template.Render(v); got != tt.want || err != nil {
				t.Errorf("got %q, %v; want %q", got, err, tt.want)
			}
		})
	}
}

func TestABadTemplateIsExplained(t *testing.T) {
	const valid = "; the variables are agentName, baseBranch, failureLabel, issueBody, issueLabel, issueNumber, issueTitle, " +
		"maxRetries, qaCommand, repoRoot, worktreePath"
	for template, want := range map[string]string{
		"The title:\n{{#qaCommand}}\n{{ title }}{{/qaCommand}}": `p.md:3: there is no variable "title"`,
		"\n{{#qa}}{{/qa}}":    `p.md:2: there is no variable "qa"`,
		"{{> other.md}}":      `p.md:1: a template cannot include another, such as "other.md"`,
		"\n{{#qaCommand}} a":  "p.md:2: the template does not parse (Section qaCommand has no closing tag)",
		"\n\n{{issueBody\n\n": "p.md:3: the template does not parse (unmatched open tag)",
	} {
		if _, err := prompt.ParseTemplate("p.md", template); err == nil || err.Error() != want+valid {
			t.Errorf("%q: got %v, want %s", template, err, want)
		}
	}
}
