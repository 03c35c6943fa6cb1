package round_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
)

func TestAMovedHeadGetsTheSamePatchWithNoModel(t *testing.T) {
	const filler = "true\ntrue\ntrue\ntrue\n"
	f := newFixture(t, nil, files{"greet.sh": filler + "echo Helo\n"})
	f.env.Config.QA = "sh greet.sh | grep Hello"
	f.finding("greet.sh", 5, "Misspelled.")
	first := f.run(model.Write{Path: "greet.sh", Content: filler + "echo Hello\n"}, answers(task.Fixed))

	for _, unfit := range []string{filler + "echo Hi\n", "exit 1\n" + filler + "echo Helo\n"} {
		if _, ok, err := f.round.Replay(t.Context(), f.commit(branch, files{"greet.sh": unfit})); ok || err != nil {
			t.Errorf("replay on %q = %v, %v", unfit, ok, err)
		}
	}
	moved := f.commit(branch, files{"greet.sh": "# Greets.\n" + filler + "echo Helo\n"})
	if err := f.round.Push(t.Context(), gitToken); !errors.Is(err, round.ErrHeadMoved) {
		t.Fatalf("push to a moved branch: %v", err)
	}
	result, ok, err := f.round.Replay(t.Context(), moved)
	if !ok || err != nil {
		t.Fatalf("replay = %+v, %v", result.Stop, err)
	}
	f.must(f.round.Push(t.Context(), gitToken))
	f.wantPushed(files{"greet.sh": "# Greets.\n" + filler + "echo Hello\n"})
	f.wantEqual([]pull.Location{{Path: "greet.sh", Line: 6}}, result.Verdicts["thread-1"].Evidence)
	f.wantEqual(first.CostUSD, result.CostUSD)
}

func TestPushSaysWhyItFailed(t *testing.T) {
	f := newMerge(t, nil, files{"a": "a\n"}, files{"b": "b\n"})
	f.run()
	refusal := func(token string) round.PushRefusedError {
		err := f.round.Push(t.Context(), token)
		refused, ok := errors.AsType[*round.PushRefusedError](err)
		if !ok {
			t.Fatalf("want a refusal, got %v", err)
		}
		return *refused
	}
	f.wantEqual(round.PushRefusedError{Reason: "the token is wrong or has expired", Credential: true}, refusal("expired-token"))

	hook := filepath.Join(f.repo, ".git", "hooks", "pre-receive")
	f.write(hook, "#!/bin/sh\necho 'GH013: Commits must be signed.'; exit 1\n")
	f.must(os.Chmod(hook, 0o755))
	f.wantEqual(round.PushRefusedError{Reason: "GH013: Commits must be signed. (pre-receive hook declined)"}, refusal(gitToken))

	// A plain push would succeed here, and bring back the commit that was dropped.
	f.git("branch", "-f", branch, string(f.tip(branch))+"^")
	if err := f.round.Push(t.Context(), gitToken); !errors.Is(err, round.ErrHeadMoved) {
		t.Errorf("push to a branch that was moved back: %v", err)
	}
}

func TestStagingMovesNoBranchAndLeavesNoRef(t *testing.T) {
	f := newMerge(t, nil, files{"a": "a\n"}, files{"b": "b\n"})
	result := f.run()
	f.wantEqual([]pull.Commit{f.tip(branch), f.tip("main")}, result.Parents)
	before := f.git("for-each-ref")

	_, err := f.round.Stage(t.Context(), "expired-token")
	if _, refused := errors.AsType[*round.PushRefusedError](err); !refused {
		t.Errorf("stage with a bad token: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	unstage, err := f.round.Stage(ctx, gitToken)
	f.must(err)
	f.wantEqual(result.Tree, f.git("for-each-ref", "--format=%(tree)", "refs/pr-autopilot/"))
	cancel()
	unstage()
	f.wantEqual(before, f.git("for-each-ref"))
}
