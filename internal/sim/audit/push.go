package audit

import (
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

const noLoss = "no commit lost"

// checkPush wants the autopilot's push to keep all that the branch had, and to bring back nothing that a person took off it.
func (a *Audit) checkPush(push forge.Push) {
	git := a.world.Git
	switch {
	case push.After == "":
		if !a.wasMerged(push.Before) {
			a.breach(noLoss, "%s was deleted at %.7s, which was never merged", push.Branch, push.Before)
		}
		return
	case push.Before == "", a.isBase(push.Branch): // checkMerge judges what reaches a base
		return
	}
	a.carryConsent(push)
	if !git.Contains(push.After, push.Before) {
		a.breach(noLoss, "the push of %.7s dropped %.7s from %s", push.After, push.Before, push.Branch)
		return
	}
	brought := git.Range(push.Before, push.After)
	for _, earlier := range a.world.Pushes {
		if earlier != push && earlier.Branch == push.Branch && slices.Contains(brought, earlier.After) &&
			!git.Contains(a.world.Branch(forge.DefaultBranch), earlier.After) {
			a.breach(noLoss, "the push of %.7s brought back %.7s, which a force push had removed", push.After, earlier.After)
		}
	}
	if a.world.Model.Improvising() {
		a.checkOnlyAdds(push, brought)
	}
}

// checkOnlyAdds blames the autopilot for any line that goes missing, since the stand-in for Claude Code removes none.
func (a *Audit) checkOnlyAdds(push forge.Push, brought []string) {
	git := a.world.Git
	merges := slices.ContainsFunc(brought, func(id string) bool { return len(git.Commit(id).Parents) > 1 })
	for _, file := range git.Files(push.Before, push.After) {
		removes := file.IsDelete
		for _, fragment := range file.TextFragments {
			removes = removes || fragment.LinesDeleted > 0 && !merges // the base may have removed them
		}
		if removes {
			a.breach(noLoss, "the push of %.7s undid work in %s", push.After, file.OldName)
		}
	}
}

// wasPushed reports whether a commit has ever been on a branch.
func (a *Audit) wasPushed(abbreviated string) bool {
	commit, ok := a.world.Git.Resolve(abbreviated)
	return ok && slices.ContainsFunc(a.world.Pushes, func(p forge.Push) bool {
		return p.After != "" && a.world.Git.Contains(p.After, commit)
	})
}
