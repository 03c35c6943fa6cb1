package graphapi

import (
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// updateRule is a branch's classic protection.
func (v view) updateRule(branch string) *object {
	r, protected := v.repo.Protection(branch)
	if !protected || v.repo.Quirks[forge.HiddenRules] {
		return nil
	}
	return graph.New("", fields{
		"requiredStatusCheckContexts":    r.Checks,
		"requiredApprovingReviewCount":   graph.OrNull(r.Approvals),
		"requiresConversationResolution": r.ResolveThreads,
		"requiresSignatures":             r.Signatures,
		"requiresLinearHistory":          false,
		"viewerCanPush":                  !r.NoPushes,
	})
}

func (v view) rulesetRules(a *args, branch string) any {
	if !v.repo.HasRulesets() {
		return typed(forge.Forbidden("Upgrade to GitHub Pro or make this repository public to enable this feature."))
	}
	r := v.repo.RulesOf(branch)
	r.Checks = forge.Filter(r.Checks, func(name string) bool { return !slices.Contains(r.ClassicChecks, name) })
	var rules []*object
	add := func(applies bool, kind string, parameters *object) {
		if applies && v.repo.IsProtected(branch) && !r.Classic {
			rules = append(rules, graph.New("", fields{"type": kind, "parameters": parameters}))
		}
	}
	add(true, "DELETION", nil)
	add(true, "NON_FAST_FORWARD", nil)
	add(r.Signatures, "REQUIRED_SIGNATURES", nil)
	add(r.NoPushes, "UPDATE", graph.New("UpdateParameters"))
	add(r.MergeQueue, "MERGE_QUEUE", graph.New("MergeQueueParameters"))
	add(len(r.Checks) > 0, "REQUIRED_STATUS_CHECKS", graph.New("RequiredStatusChecksParameters", fields{
		"strictRequiredStatusChecksPolicy": r.Strict,
		"requiredStatusChecks": graph.List(r.Checks, func(name string) *object {
			return graph.New("", fields{"context": name})
		}),
	}))
	add(r.NeedPullRequest(), "PULL_REQUEST", graph.New("PullRequestParameters", fields{
		"requiredApprovingReviewCount":   r.Approvals,
		"requiredReviewThreadResolution": r.ResolveThreads,
		"allowedMergeMethods":            []string{"MERGE", "SQUASH", "REBASE"},
	}))
	return graph.Page(a, rules, itself)
}
