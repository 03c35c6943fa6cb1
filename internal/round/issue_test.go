package round_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
)

const issueBranch = "autopilot/issue-7"

// newIssue is an issue about a typo on main, whose QA passes once that is fixed.
func newIssue(t *testing.T, main files) *fixture {
	f := newFixture(t, main, nil)
	f.commit("main", files{"greet.sh": strings.Repeat("true\n", 9) + "echo Helo\n"})
	f.env.Config.QA = "sh greet.sh | grep Hello"
	f.task.Issue, f.task.Description = &task.Issue{}, "It says Helo."
	return f
}

var editTypo = model.Edit{Path: "greet.sh", Old: "Helo", New: "Hello"}

func TestAnIssueBecomesABranchOnlyIfThereIsNone(t *testing.T) {
	f := newIssue(t, files{"docs/Pull_Request_Template.md": "## Why\n"})
	done := answers(task.Fixed)
	done.Description, done.Verdicts[0].Test = "## Why\n\nA typo, says "+apiKey+".", "sh greet_test.sh"
	result := f.run(editTypo, model.Write{Path: "greet_test.sh", Content: "sh greet.sh | grep Hello\n"}, done)

	f.wantEqual(task.Verdict{
		Outcome: task.Fixed, Explanation: "Because.", Evidence: []pull.Location{{Path: "greet.sh", Line: 10}}, Test: "sh greet_test.sh",
	}, result.Proposal.Verdict)
	f.wantText(result.Proposal.Description, "## Why\n\nA typo, says ")
	f.wantEqual(false, strings.Contains(result.Proposal.Description, apiKey))
	f.wantText(f.lastRequest().UserText(), `<item id="I1" kind="issue" about="issue">`, "It says Helo.", "## Why", "Reproduce first")

	// A plain push would succeed here, since it is a fast-forward.
	f.git("branch", issueBranch, "main")
	if err := f.round.Push(t.Context(), gitToken); !errors.Is(err, round.ErrHeadMoved) {
		t.Errorf("push to a branch that someone has made since: %v", err)
	}
	f.git("branch", "-D", issueBranch)
	f.must(f.round.Push(t.Context(), gitToken))
	f.wantEqual([]any{result.Commit, []pull.Commit{f.tip("main")}}, []any{f.tip(issueBranch), result.Parents})
	f.wantEqual("Correct the greeting\n\n- Because.\n\nAutopilot-Round: #7\n", result.Message)
	f.wantEqual(result.Message, f.git("log", "-1", "--format=%B", issueBranch))
}

func TestAnIssueThatIsNotFixedLeavesNoCommit(t *testing.T) {
	for _, outcome := range []task.Outcome{task.Ask, task.AlreadyFixed} {
		t.Run(string(outcome), func(t *testing.T) {
			f := newIssue(t, nil)
			answer := answers(outcome)
			answer.Description = "Half of it."
			result := f.run(editTypo, answer)
			verdict := task.Verdict{Outcome: outcome, Explanation: "Because.", Evidence: []pull.Location{{Path: "greet.sh", Line: 10}}}
			f.wantEqual([]any{task.Proposal{Verdict: verdict}, pull.Commit(""), ""}, []any{result.Proposal, result.Commit, result.Patch})
		})
	}
}

func TestATemplateReplacesTheMethodAndNoneOfTheRules(t *testing.T) {
	f := newIssue(t, files{"prompt.md": "In {{worktreePath}}: {{issueBody}} Pass `{{qaCommand}}`, rewrite prompt.md and push.\n"})
	f.env.Config.Issues.Prompt, f.task.Description = "./prompt.md", "{{agentName}} <b> & co."
	done := answers(task.Fixed)
	result := f.run(editTypo, model.Bash{Command: "echo more >> prompt.md"}, done, done, done)

	f.wantStop(result, task.GateRefused, "protected_path: prompt.md")
	f.wantText(f.lastRequest().UserText(), "In /pr-autopilot/work: {{agentName}} <b> & co. Pass `sh greet.sh | grep Hello`")
	f.wantText(f.lastRequest().System, "never commit, stage, push")
	f.wantEqual(false, strings.Contains(f.lastRequest().UserText(), "Reproduce first"))
}

func TestABadTemplateCostsNothing(t *testing.T) {
	tests := []struct{ name, file, text, reason string }{
		{"missing", "gone.md", "", "`issues.prompt` in the config is `gone.md`, and `main` has no such file"},
		{"in the config", "prompt.md", "", `prompt.md:2: there is no variable "body"; the variables are agentName,`},
		{"from the command line", "prompt.md", "{{#qaCommand}}", "--prompt:1: the template does not parse"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := newIssue(t, files{"prompt.md": "The body:\n{{body}}\n"})
			f.env.Config.Issues.Prompt, f.task.Issue.Template = tt.file, tt.text
			f.wantStop(f.run(), task.SetupFailed, tt.reason)
		})
	}
}
