package forge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Rules protect a branch. A protected branch is never force-pushed or deleted.
type Rules struct {
	// Classic says that they are set as branch protection, not as a ruleset. The API shows the two in different places.
	Classic bool

	Checks []string
	// ClassicChecks are those of the checks that branch protection requires, beside a ruleset with all the rest.
	ClassicChecks []string
	// Strict demands that the head is up to date with the base.
	Strict         bool
	Approvals      int
	DismissStale   bool
	ResolveThreads bool
	Signatures     bool
	NoPushes       bool
	MergeQueue     bool
}

// NeedPullRequest reports whether changes must come through a pull request.
func (r Rules) NeedPullRequest() bool { return r.Approvals > 0 || r.ResolveThreads || r.DismissStale }

// HasRulesets reports whether the repository's plan includes them.
func (r *Repo) HasRulesets() bool { return !r.Private || !r.Quirks[NoRulesets] }

// IsProtected reports whether rules are enforced on a branch.
func (r *Repo) IsProtected(branch string) bool {
	rules, set := r.Rules[branch]
	return set && (rules.Classic || r.HasRulesets())
}

// RulesOf returns the rules that are enforced on a branch.
func (r *Repo) RulesOf(branch string) Rules {
	if !r.IsProtected(branch) {
		return Rules{}
	}
	return r.Rules[branch]
}

// Protection returns the part of a branch's rules that is set as branch protection, and whether there is any.
func (r *Repo) Protection(branch string) (Rules, bool) {
	rules := r.RulesOf(branch)
	if rules.Classic {
		return rules, true
	}
	return Rules{Checks: rules.ClassicChecks}, len(rules.ClassicChecks) > 0
}

// A Rejection is a push that the server turned down.
type Rejection struct {
	// Reason is what git prints in brackets after "remote rejected".
	Reason string
	// Detail is what git prints after "remote:".
	Detail string
}

func (r *Rejection) Error() string { return r.Reason }

func (r *Repo) checkPush(push Push) error {
	if slices.ContainsFunc(r.OpenPulls(), func(p *Pull) bool { return p.Queued && p.Fork == nil && p.HeadRef == push.Branch }) {
		return classicRejection(push, "A pull request for this branch has been added to a merge queue. "+
			"Branches that are queued for merging cannot be updated.")
	}
	if rules := r.RulesOf(push.Branch); r.IsProtected(push.Branch) {
		switch violation := r.violation(rules, push); {
		case violation == "":
		case rules.Classic:
			return classicRejection(push, violation)
		default:
			return &Rejection{
				Reason: "push declined due to repository rule violations",
				Detail: fmt.Sprintf("error: GH013: Repository rule violations found for refs/heads/%s.\n\n- %s\n", push.Branch, violation),
			}
		}
	}
	if push.After == "" || push.By.Need(Write, Workflows) == nil {
		return nil
	}
	switch path := r.newWorkflow(push); {
	case path == "":
		return nil
	case push.By.Kind == PersonalToken:
		return &Rejection{Reason: "refusing to allow a Personal Access Token to create or update workflow `" + path + "` without `workflow` scope"}
	default:
		return &Rejection{Reason: "refusing to allow a GitHub App to create or update workflow `" + path + "` without `workflows` permission"}
	}
}

func classicRejection(push Push, violation string) error {
	return &Rejection{
		Reason: "protected branch hook declined",
		Detail: fmt.Sprintf("error: GH006: Protected branch update failed for refs/heads/%s.\n\n- %s\n", push.Branch, violation),
	}
}

func (r *Repo) violation(rules Rules, push Push) string {
	unmet := slices.IndexFunc(rules.Checks, func(name string) bool { return !r.passed(push.After, name) })
	switch {
	case push.After == "":
		return "Cannot delete this branch"
	case r.isForced(push):
		return "Cannot force-push to this branch"
	case rules.NoPushes:
		return "Cannot update this protected ref."
	case rules.NeedPullRequest():
		return "Changes must be made through a pull request."
	case rules.MergeQueue:
		return "Changes must be made through the merge queue"
	case rules.Signatures && !slices.Contains(r.Signed, push.After):
		return "Commits must have verified signatures."
	case unmet >= 0:
		return fmt.Sprintf("Required status check %q is expected.", rules.Checks[unmet])
	}
	return ""
}

// newWorkflow returns a workflow file that the push changes, or "". Merging the base in counts, as it does on GitHub.
func (r *Repo) newWorkflow(push Push) string {
	for _, file := range r.Git.Files(r.origin(push), push.After) {
		path := cmp.Or(file.NewName, file.OldName)
		if strings.HasPrefix(path, ".github/workflows/") && (!r.Quirks[KnownWorkflows] || !r.onABranch(push.After, path)) {
			return path
		}
	}
	return ""
}

// onABranch reports whether some branch has a file just as a commit has it.
func (r *Repo) onABranch(commit, path string) bool {
	want, exists := r.Git.File(commit, path)
	return exists && slices.ContainsFunc(r.Branches(), func(branch string) bool {
		has, found := r.Git.File(r.Branch(branch), path)
		return found && has == want
	})
}
