package forge

import (
	"slices"
)

// Mergeability says whether a head can be merged into its base, as the GraphQL API spells it.
type Mergeability string

const (
	mergeable   Mergeability = "MERGEABLE"
	conflicting Mergeability = "CONFLICTING"
	unknown     Mergeability = "UNKNOWN"
)

// Conflicts reports whether the head cannot be merged into the base.
func (r *Repo) Conflicts(p *Pull) bool {
	_, clean := r.Git.Merge(r.BaseTip(p), p.Head)
	return !clean
}

// Mergeable answers as the GraphQL API does, and counts as one read.
func (r *Repo) Mergeable(p *Pull) Mergeability {
	p.triedBase = r.BaseTip(p)
	switch {
	case p.UnknownReads != 0:
		p.UnknownReads--
		return unknown
	case p.State == Merged:
		return unknown
	case r.Conflicts(p):
		return conflicting
	}
	return mergeable
}

// MergeState answers as the GraphQL API's mergeStateStatus does. Every check counts, the autopilot's own too.
func (r *Repo) MergeState(p *Pull, m Mergeability) string {
	rules, decision := r.RulesOf(p.BaseRef), r.ReviewDecision(p)
	switch {
	case m == unknown:
		return "UNKNOWN"
	case m == conflicting:
		return "DIRTY"
	case rules.Strict && !r.Git.Contains(p.Head, r.BaseTip(p)):
		return "BEHIND"
	case rules.NoPushes, decision != "" && decision != string(Approved),
		slices.ContainsFunc(rules.Checks, func(name string) bool { return !r.passed(p.Head, name) }),
		rules.ResolveThreads && slices.ContainsFunc(p.Threads, func(t *Thread) bool { return t.ResolvedBy == nil }):
		return "BLOCKED"
	case r.RollupState(p.Head) != "SUCCESS":
		return "UNSTABLE"
	}
	return "CLEAN"
}

func (r *Repo) meetsRules(p *Pull) bool {
	return p.State == Open && !p.Draft && !r.Conflicts(p) && slices.Contains([]string{"CLEAN", "UNSTABLE"}, r.MergeState(p, mergeable))
}
