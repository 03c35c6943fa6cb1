package round_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
)

// newMerge is a pull request that is behind its base.
func newMerge(t *testing.T, common, head, base files) *fixture {
	f := newFixture(t, common, head)
	f.commit("main", base)
	f.task.MergeBase = true
	return f
}

func (f *fixture) wantMerged(result task.Result) {
	f.Helper()
	f.wantEqual(fmt.Sprint(f.task.Head.Commit, " ", f.task.Base.Commit), f.git("log", "-1", "--format=%P", string(f.tip(branch))))
	f.wantEqual(true, result.Merged)
}

func TestCleanMergeNeedsNoModelHoweverOldTheBranch(t *testing.T) {
	f := newMerge(t, nil, files{"a": "a\n"}, files{".github/ci.yml": "on: push\n"})
	for range 40 {
		f.git("commit", "-q", "--allow-empty", "-m", "More")
	}
	f.env.Model.APIKey, f.env.ClaudePath = "", ""
	f.env.Config.QA = "test -f a -a -f .github/ci.yml"

	result := f.deliver()
	f.wantMerged(result)
	f.wantPushed(files{".github/ci.yml": "on: push\n"})
	f.wantEqual([]any{false, true, "Merge main into " + branch}, []any{result.UsedModel, result.QA.Passed, result.Summary})
}

func TestEveryKindOfConflictACheckAndAFindingEndInOnePush(t *testing.T) {
	long := strings.Repeat("the same line\n", 20)
	f := newMerge(t,
		files{"content": "0\n", "dropped": "0\n", "old": long},
		files{"content": "head\n", "added": "head\n", "dropped": "head\n", "old": deleted, "ours": long, "greet.sh": "echo Helo\n"},
		files{"content": "base\n", "added": "base\n", "dropped": deleted, "old": deleted, "theirs": long})
	log := filepath.Join(t.TempDir(), "job.log")
	f.write(log, "the whole log\n")
	f.task.Failures = []task.Failure{{Names: []string{"test"}, Excerpt: "want Hello", LogFile: log}}
	f.finding("greet.sh", 1, "Misspelled.")
	done := answers(task.Fixed, model.Place{Path: "/pr-autopilot/work/greet.sh", Line: 1})

	result := f.deliver(
		model.Bash{Command: "cat " + log + "; git log --format=%s base -1; echo 'echo Hello' > greet.sh; rm dropped theirs; echo both > added"}, done,
		model.Bash{Command: "echo both > content"}, done)

	f.wantMerged(result)
	f.wantPushed(files{"content": "both\n", "added": "both\n", "dropped": deleted, "greet.sh": "echo Hello\n"})
	f.wantText(f.lastRequest().UserText(), "CONFLICT (add/add)", "CONFLICT (modify/delete)", "CONFLICT (rename/rename)",
		"+base", "Work on main", "conflict_markers: content")
	f.wantText(f.toolOutput(), "the whole log", "Work on main")
	f.wantEqual(task.Verdict{Outcome: task.Fixed, Explanation: "Because.", Evidence: []pull.Location{{Path: "greet.sh", Line: 1}}}, result.Repairs["test"])
}

func TestSomeConflictsAreForAPerson(t *testing.T) {
	tests := []struct {
		name, path, prefix string
		turns              []model.Turn
		reason             string
	}{
		{"a protected file", "CODEOWNERS", "", nil, "The protected file `CODEOWNERS` conflicts"},
		{"a binary file", "logo.png", "\x00", nil, "The binary file `logo.png` conflicts"},
		{"one that the agent asks about", "limits", "", []model.Turn{answers(task.Ask)}, "`limits` needs a decision: Because."},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := newMerge(t, nil, files{tt.path: tt.prefix + "head\n"}, files{tt.path: tt.prefix + "base\n"})
			f.wantStop(f.run(tt.turns...), task.NeedsDecision, tt.reason)
		})
	}
}

func TestALockFileIsRegeneratedByItsTool(t *testing.T) {
	const module = "module example.com/m\n\ngo 1.21\n"
	sum := func(name string) string {
		return "example.com/" + name + " v1.0.0/go.mod h1:" + strings.Repeat("A", 43) + "=\n"
	}
	f := newMerge(t, files{"m/go.mod": module}, files{"m/go.sum": sum("head")}, files{"m/go.sum": sum("base")})
	f.env.Config.Sandbox.Env = map[string]string{"GOPROXY": "off"}
	result := f.deliver()
	f.wantMerged(result)
	f.wantEqual("", f.git("cat-file", "blob", string(result.Commit)+":m/go.sum"))
}

func TestAConflictIsNotPutToAModelThatHasNoBudget(t *testing.T) {
	f := newMerge(t, nil, files{"limits": "head\n"}, files{"limits": "base\n"})
	f.task.BudgetUSD, f.env.Model.APIKey = 0, ""
	f.wantStop(f.run(), task.Stalled, "`limits` conflicts with `main`")
}
