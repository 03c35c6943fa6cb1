package round_test

import (
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/task"
)

// bundle keeps what is locked, and locks any other gem at 1.0.0.
const bundle = `case $1 in
lock) for gem in $(grep . Gemfile); do grep "^$gem " Gemfile.lock || echo "$gem (1.0.0)"; done > ~/lock; cp ~/lock Gemfile.lock ;;
install) cp Gemfile.lock ~/installed ;;
esac`

// newLockConflict has each side add a gem. The pull request leaves the package in dir, and tea at some version.
func newLockConflict(t *testing.T, dir, tea string) *fixture {
	const gems = "cup\n\n\n\ntea\n"
	rest := "cup (0.1.0)\n" + strings.Repeat("# the same line\n", 9)
	head := files{"old/Gemfile": deleted, "old/Gemfile.lock": deleted}
	head[dir+"/Gemfile"], head[dir+"/Gemfile.lock"] = "milk\n"+gems, "milk (1.0.0)\ntea ("+tea+")\n"+rest
	f := newMerge(t, files{"old/Gemfile": gems, "old/Gemfile.lock": "tea (2.0.0)\n" + rest}, head,
		files{"old/Gemfile": gems + "sugar\n", "old/Gemfile.lock": "sugar (3.0.0)\ntea (2.0.0)\n" + rest})
	f.program("bundle", bundle)
	return f
}

func TestARegeneratedLockFileHasWhatBothSidesAdded(t *testing.T) {
	for name, dir := range map[string]string{"in place": "old", "moved": "new"} {
		t.Run(name, func(t *testing.T) {
			f := newLockConflict(t, dir, "2.0.0")
			commit := string(f.deliver().Commit)
			f.wantEqual("milk (1.0.0)\ncup (0.1.0)\ntea (2.0.0)\nsugar (3.0.0)", f.git("cat-file", "blob", commit+":"+dir+"/Gemfile.lock"))
		})
	}
}

func TestQARunsOnWhatWasRelocked(t *testing.T) {
	f := newLockConflict(t, "old", "2.0.0")
	f.env.Config.QA = "grep sugar ~/installed"
	f.wantMerged(f.deliver())
}

func TestABumpThatRegeneratingLosesIsForAPerson(t *testing.T) {
	f := newLockConflict(t, "old", "2.0.9")
	f.wantStop(f.run(), task.NeedsDecision, "`tea (2.0.9)`")
}

func TestABinaryLockFileIsForAPerson(t *testing.T) {
	f := newMerge(t, nil, files{"bun.lockb": "\x00head", "package.json": "{}"}, files{"bun.lockb": "\x00base"})
	f.wantStop(f.run(), task.NeedsDecision, "The binary file `bun.lockb` conflicts")
}
