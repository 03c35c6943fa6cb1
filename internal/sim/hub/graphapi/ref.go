package graphapi

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

func (v view) ref(name string) *object {
	name = strings.TrimPrefix(name, "refs/heads/")
	tip := v.repo.Branch(name)
	if tip == "" {
		return nil
	}
	return v.branch(name, tip, v.repo.Rules)
}

// refs lists branches. The query matches any part of a name.
func (v view) refs(a *args) any {
	if prefix := a.String("refPrefix"); prefix != "refs/heads/" {
		return fmt.Errorf("the simulator does not implement the refPrefix %q", prefix)
	}
	query := a.String("query")
	return graph.Page(a, forge.Filter(v.repo.Branches(), func(name string) bool { return strings.Contains(name, query) }), v.ref)
}

// headRef is a branch of the fork, with no rules, when the pull request comes from one.
func (v view) headRef(p *forge.Pull) *object {
	if p.Fork != nil {
		return v.branch(p.HeadRef, p.Head, nil)
	}
	return v.ref(p.HeadRef)
}

func (v view) branch(name, tip string, protected map[string]forge.Rules) *object {
	var classic *object
	var ruleset []*object
	if rules, ok := protected[name]; ok && !rules.Classic {
		ruleset = rulesetRules(rules)
	} else if ok && !v.repo.Quirks[forge.HiddenRules] {
		classic = updateRule(name, rules)
	}
	return graph.New("Ref", fields{
		"id":            refID + name,
		"name":          name,
		"prefix":        "refs/heads/",
		"target":        graph.Lazy(v.commit, tip),
		"refUpdateRule": classic,
		"rules":         graph.Connection(ruleset, func(rule *object) *object { return rule }),
		"associatedPullRequests": func(a *args) any {
			return v.search(a, forge.Filter(v.repo.Issues, func(i *forge.Issue) bool {
				return isPull(i) && i.Pull.Fork == nil && i.Pull.HeadRef == name
			}))
		},
		"compare": func(a *args) any { return v.comparison(tip, a.String("headRef")) },
	})
}

func updateRule(branch string, r forge.Rules) *object {
	return graph.New("", fields{
		"pattern":                        branch,
		"requiredStatusCheckContexts":    r.Checks,
		"requiredApprovingReviewCount":   graph.OrNull(r.Approvals),
		"requiresConversationResolution": r.ResolveThreads,
		"requiresSignatures":             r.Signatures,
		"requiresCodeOwnerReviews":       false,
		"requiresLinearHistory":          false,
		"allowsForcePushes":              false,
		"allowsDeletions":                false,
		"viewerCanPush":                  !r.NoPushes,
	})
}

func rulesetRules(r forge.Rules) []*object {
	var rules []*object
	add := func(applies bool, kind string, parameters *object) {
		if applies {
			rules = append(rules, graph.New("", fields{"type": kind, "parameters": parameters}))
		}
	}
	add(true, "DELETION", nil)
	add(true, "NON_FAST_FORWARD", nil)
	add(r.Signatures, "REQUIRED_SIGNATURES", nil)
	add(r.NoPushes, "UPDATE", graph.New("UpdateParameters", fields{"updateAllowsFetchAndMerge": false}))
	add(r.MergeQueue, "MERGE_QUEUE", graph.New("MergeQueueParameters", fields{"mergeMethod": "SQUASH"}))
	add(len(r.Checks) > 0, "REQUIRED_STATUS_CHECKS", graph.New("RequiredStatusChecksParameters", fields{
		"strictRequiredStatusChecksPolicy": r.Strict,
		"requiredStatusChecks": graph.List(r.Checks, func(name string) *object {
			return graph.New("", fields{"context": name, "integrationId": nil})
		}),
	}))
	add(r.NeedPullRequest(), "PULL_REQUEST", graph.New("PullRequestParameters", fields{
		"requiredApprovingReviewCount":   r.Approvals,
		"requiredReviewThreadResolution": r.ResolveThreads,
		"dismissStaleReviewsOnPush":      r.DismissStale,
		"requireCodeOwnerReview":         false,
		"requireLastPushApproval":        false,
		"allowedMergeMethods":            []string{"MERGE", "SQUASH", "REBASE"},
	}))
	return rules
}

func (v view) comparison(base, headRef string) any {
	head, ok := v.repo.Revision(headRef)
	if !ok {
		return graph.NotFound("Could not resolve head ref '%s'.", headRef)
	}
	c := v.repo.Compare(base, head)
	return graph.New("", fields{
		"aheadBy":    len(c.Ahead),
		"behindBy":   len(c.Behind),
		"status":     strings.ToUpper(c.Status()),
		"baseTarget": v.commit(base),
		"headTarget": v.commit(head),
		"commits":    graph.Connection(c.Ahead, v.commit),
	})
}
