package github

import (
	"context"
	"net/url"
	"slices"
	"strings"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// branchNode has a branch's rules in both of GitHub's forms, as far as a token
// without admin rights can see them.
type branchNode struct {
	ID            pull.NodeID
	Target        commitID
	Rules         page[ruleNode] `graphql:"rules(first: 100)"`
	RefUpdateRule *struct {
		RequiredStatusCheckContexts    []string
		RequiredApprovingReviewCount   int
		RequiresConversationResolution bool
		RequiresLinearHistory          bool
		RequiresSignatures             bool
		ViewerCanPush                  bool
	}
}

func (n *branchNode) asParent() parent { return parent{"Ref", n.ID, n} }

type ruleNode struct {
	Type       githubv4.RepositoryRuleType
	Parameters struct {
		Checks struct {
			RequiredStatusChecks             []struct{ Context string }
			StrictRequiredStatusChecksPolicy bool
		} `graphql:"... on RequiredStatusChecksParameters"`
		Review struct {
			RequiredApprovingReviewCount   int
			RequiredReviewThreadResolution bool
			AllowedMergeMethods            []string
		} `graphql:"... on PullRequestParameters"`
	}
}

func (n ruleNode) forbids(method pull.MergeMethod) bool {
	if allowed := n.Parameters.Review.AllowedMergeMethods; allowed != nil {
		return !slices.Contains(allowed, strings.ToUpper(string(method)))
	}
	return method == pull.MergeCommit && n.Type == githubv4.RepositoryRuleTypeRequiredLinearHistory
}

// demands is what the branch asks of a pull request into it.
func (n *branchNode) demands() pull.Rules {
	var rules pull.Rules
	if classic := n.RefUpdateRule; classic != nil {
		rules.Checks, rules.Signatures = classic.RequiredStatusCheckContexts, classic.RequiresSignatures
		rules.Approvals, rules.ResolvedThreads = classic.RequiredApprovingReviewCount, classic.RequiresConversationResolution
		if classic.RequiresLinearHistory {
			rules.ForbiddenMethods = []pull.MergeMethod{pull.MergeCommit}
		}
	}
	for _, rule := range n.Rules.Nodes {
		checks, review := rule.Parameters.Checks, rule.Parameters.Review
		for _, check := range checks.RequiredStatusChecks {
			rules.Checks = append(rules.Checks, check.Context)
		}
		rules.UpToDate = rules.UpToDate || checks.StrictRequiredStatusChecksPolicy
		rules.Approvals = max(rules.Approvals, review.RequiredApprovingReviewCount)
		rules.ResolvedThreads = rules.ResolvedThreads || review.RequiredReviewThreadResolution
		rules.Signatures = rules.Signatures || rule.Type == githubv4.RepositoryRuleTypeRequiredSignatures
		for _, method := range pull.MergeMethods() {
			if rule.forbids(method) {
				rules.ForbiddenMethods = append(rules.ForbiddenMethods, method)
			}
		}
	}
	return rules
}

// barrier names a rule that refuses a new commit pushed straight to the branch.
func (n *branchNode) barrier() string {
	if classic := n.RefUpdateRule; classic != nil && (!classic.ViewerCanPush || classic.RequiredApprovingReviewCount > 0) {
		return "branch protection"
	}
	barriers := []githubv4.RepositoryRuleType{
		githubv4.RepositoryRuleTypeUpdate, githubv4.RepositoryRuleTypeLockBranch, githubv4.RepositoryRuleTypePullRequest,
		githubv4.RepositoryRuleTypeMergeQueue, githubv4.RepositoryRuleTypeRequiredStatusChecks,
	}
	for _, rule := range n.Rules.Nodes {
		if slices.Contains(barriers, rule.Type) {
			return strings.ReplaceAll(strings.ToLower(string(rule.Type)), "_", " ")
		}
	}
	return ""
}

// Rules reads what a branch demands of a pull request into it.
func (c *Client) Rules(ctx context.Context, name string) (pull.Rules, error) {
	branch, err := c.branch(ctx, name)
	rules := branch.demands()
	if err != nil || branch.ID == "" || branch.RefUpdateRule != nil {
		return rules, during("read the rules of "+name, err)
	}
	hidden, err := c.ProtectedChecks(ctx, name)
	rules.Checks = append(rules.Checks, hidden...)
	return rules, err
}

// ProtectedChecks reads the checks that classic protection requires, as any reader may.
// It is for when refUpdateRule is null, as that may be for a viewer who can bypass the protection.
func (c *Client) ProtectedChecks(ctx context.Context, name string) ([]string, error) {
	var branch rest.Branch
	// The library's own GetBranch goes around its handling of errors and rate limits.
	err := c.get(ctx, "branches/"+url.PathEscape(name), &branch)
	return branch.GetProtection().GetRequiredStatusChecks().GetContexts(), during("read the protection of "+name, err)
}
