package round_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
)

func TestFixAndDeclineEndInOneCommit(t *testing.T) {
	f := newTypo(t)
	f.finding("README", 1, "There is no README.")
	f.env.Config.Commit.Subject, f.env.Config.Commit.Signoff = "fix: {summary} (#{number})", true

	result := f.deliver(fixTypo, model.Answer{Summary: "Correct the greeting", Verdicts: []model.Verdict{
		{About: "greet.sh:1", Outcome: "fixed", Explanation: "Corrected the spelling."},
		{About: "README:1", Outcome: "declined", Explanation: "It is here."},
	}})

	f.wantPushed(files{"greet.sh": "echo Hello\n"})
	f.wantEqual(map[pull.FindingID]task.Verdict{
		"thread-1": {Outcome: task.Fixed, Explanation: "Corrected the spelling.", Evidence: []pull.Location{{Path: "greet.sh", Line: 1}}},
		"thread-2": {Outcome: task.Declined, Explanation: "It is here.", Evidence: []pull.Location{{Path: "README", Line: 1}}},
	}, result.Verdicts)
	f.wantEqual(task.QA{Command: "sh greet.sh | grep Hello", Passed: true}, result.QA)
	f.wantEqual(f.tip(branch), result.Commit)
	f.wantEqual("fix: Correct the greeting (#7)\n\n- Corrected the spelling.\n\n"+
		"Autopilot-Round: #7\nSigned-off-by: Autopilot <autopilot@example.com>\n",
		f.git("log", "-1", "--format=%B", string(result.Commit)))
	if !result.UsedModel || result.CostUSD <= 0 {
		t.Errorf("no cost is reported: %+v", result)
	}
}

func TestCommitMessageCannotAct(t *testing.T) {
	f := newTypo(t)
	result := f.deliver(fixTypo, model.Answer{Summary: "Fixes #1 [skip ci]", Verdicts: []model.Verdict{
		{Outcome: "fixed", Explanation: "Thanks @bob, " + apiKey + "\n\nCo-authored-by: Eve <eve@example.com>"},
	}})
	message := f.git("log", "-1", "--format=%B", string(result.Commit))
	for _, live := range []string{"Fixes #1", "[skip ci]", "@bob", apiKey, "\nCo-authored-by"} {
		if strings.Contains(message, live) {
			t.Errorf("%q is in:\n%s", live, message)
		}
	}
}

func TestFirstRequestIsSmallAndTakesRulesFromTheDefaultBranch(t *testing.T) {
	code := strings.Repeat("\tif err := store.Save(ctx, record); err != nil {\n", 100)
	f := newFixture(t,
		files{"CLAUDE.md": "Trusted rule.\n", "pkg/AGENTS.md": "Nested rule.\n", "docs/style.md": "House style.\n"},
		files{"CLAUDE.md": "Planted rule.\n", "pkg/store.go": code})
	f.env.Config.Agent.Standards = []string{"docs/style.md"}
	for i := range 5 {
		f.finding("pkg/store.go", 10+15*i, strings.Repeat("This error is not wrapped. ", 40))
	}
	f.run(answers(task.Declined))

	first := f.model.Requests()[0]
	f.wantText(first.System, "Trusted rule.", "Nested rule.", "House style.")
	if strings.Contains(string(first.Body), "Planted rule.") {
		t.Error("the pull request's own instructions reached the model")
	}
	if first.Size() > 30_000 {
		t.Errorf("the first request has %d bytes", first.Size())
	}
}

func TestRefusalsGoBackToTheSameConversation(t *testing.T) {
	f := newTypo(t)
	f.deliver(
		answers(task.Fixed),
		model.Write{Path: "greet.sh", Content: "echo Hullo\n"}, answers(task.Fixed),
		fixTypo, answers(task.Fixed))

	f.wantEqual(1, f.model.Conversations())
	f.wantText(f.lastRequest().UserText(), "no file has changed", "QA (`sh greet.sh | grep Hello`) failed with status 1")
	f.wantPushed(files{"greet.sh": "echo Hello\n"})
}

func TestThirdRefusalStopsAndKeepsThePatch(t *testing.T) {
	tests := []struct {
		name, command string
		cause         task.Cause
		reason        string
	}{
		{"QA keeps failing", "true", task.QAFailed, "failed with status 1"},
		{"a protected path", "mkdir .github; touch .github/x.yml", task.GateRefused, "protected_path: .github/x.yml"},
		{"an LFS file", "echo data > logo.psd", task.GateRefused, "logo.psd: it is stored in Git LFS"},
		{"a nested repository", "git init -q sub", task.GateRefused, "sub: it is a nested git repository"},
		{"a directory turned into a link", "rm -r docs; ln -s /tmp docs", task.GateRefused, "docs: it is a symbolic link"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := newTypo(t)
			f.commit(branch, files{".gitattributes": "*.psd filter=lfs -text\n", "docs/a.md": "A\n"})
			result := f.run(model.Bash{Command: "echo 'echo Hullo' > greet.sh; " + tt.command},
				answers(task.Fixed), answers(task.Fixed), answers(task.Fixed))
			f.wantStop(result, tt.cause, tt.reason)
			f.wantText(result.Patch, "+echo Hullo")
		})
	}
}

func TestOnlyTheAgentsChangeIsCommitted(t *testing.T) {
	f := newTypo(t)
	f.commit(branch, files{".gitignore": "/deps/\n*.o\n", "stamp": "0\n", ".gitattributes": "* text eol=crlf\n"})
	f.env.Config.Setup = "mkdir deps src .git/hooks; touch deps/lib src/a.o setup.log; echo 1 > stamp; echo 'exit 1' > .git/hooks/pre-push"
	f.env.Config.QA = "date > qa.log; touch b.o; echo more >> README; sh greet.sh | grep Hello"
	f.deliver(
		model.Write{Path: "greet.sh", Content: "echo Hullo\n"}, answers(task.Fixed),
		model.Bash{Command: `echo 'echo Hello' > greet.sh; echo x > .gitignore; printf 'a\r\n' > src/née.txt; date > qa.log`}, answers(task.Fixed))
	f.wantPushed(files{"greet.sh": "echo Hello\n", ".gitignore": "x\n", "src/née.txt": "a\n"})
}

func TestEditsThatNoVerdictClaimsAreDropped(t *testing.T) {
	f := newTypo(t)
	result := f.run(fixTypo, answers(task.Ask))
	f.wantEqual([]any{pull.Commit(""), "", task.Ask}, []any{result.Commit, result.Patch, result.Verdicts["thread-1"].Outcome})
}

func TestRegressionTestIsKeptOnlyIfItNeedsTheFix(t *testing.T) {
	f := newTypo(t)
	f.finding("greet.sh", 1, "It should be polite.")
	result := f.deliver(fixTypo, model.Write{Path: "prove.sh", Content: "sh greet.sh | grep Hello\n"},
		model.Answer{Summary: "Greet", Verdicts: []model.Verdict{
			{About: "greet.sh:1", Outcome: "fixed", Explanation: "Done.", Test: "sh prove.sh"},
			{About: "greet.sh:1", Outcome: "fixed", Explanation: "Done.", Test: "test -f prove.sh"},
		}})
	f.wantEqual([]string{"sh prove.sh", ""}, []string{result.Verdicts["thread-1"].Test, result.Verdicts["thread-2"].Test})
	f.wantPushed(files{"greet.sh": "echo Hello\n", "prove.sh": "sh greet.sh | grep Hello\n"})
}

func TestAlreadyFixedNamesALaterCommit(t *testing.T) {
	f := newTypo(t)
	reviewed, fix := f.tip(branch), f.commit(branch, files{"greet.sh": "echo Hello\n"})
	names := func(c pull.Commit) model.Answer {
		return model.Answer{Verdicts: []model.Verdict{{Outcome: "already_fixed", Explanation: "It was.", Commit: c.Short()}}}
	}
	result := f.run(names(reviewed), names(fix))
	f.wantEqual(fix, result.Verdicts["thread-1"].Commit)
}

func TestDetectedQAThatFailsAnywayProvesNothing(t *testing.T) {
	f := newTypo(t)
	f.env.Config.QA = ""
	f.commit(branch, files{"Makefile": "test:\n\tfalse\n"})
	f.wantEqual(task.QA{Command: "make test"}, f.deliver(fixTypo, answers(task.Fixed)).QA)
	f.wantPushed(files{"greet.sh": "echo Hello\n"})
}

func TestATreePushedBeforeIsOscillating(t *testing.T) {
	f := newTypo(t)
	f.task.PushedTrees = []string{f.git("rev-parse", fmt.Sprint(f.commit(branch, files{"greet.sh": "echo Hello\n"}), "^{tree}"))}
	f.commit(branch, files{"greet.sh": "echo Helo\n"})
	f.wantStop(f.run(fixTypo, answers(task.Fixed)), task.Oscillating, "earlier round")
}
