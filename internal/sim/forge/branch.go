package forge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// NoCommit stands for a ref that does not exist, in git's protocol and in payloads.
const NoCommit = "0000000000000000000000000000000000000000"

// A Push is one move of a branch.
type Push struct {
	By     *Token
	Branch string
	// Before is "" for a new branch, and After for a deleted one.
	Before, After string
	At            time.Time
}

// Branch returns the commit at the tip of a branch, or "".
func (r *Repo) Branch(name string) string { return r.branches[name] }

// Branches lists the names of the branches, in order.
func (r *Repo) Branches() []string {
	return Filter(slices.Sorted(maps.Keys(r.branches)), func(name string) bool { return r.Branch(name) != "" })
}

// LastPush is when any branch of the repository that holds a pull request's head was last pushed to.
func (r *Repo) LastPush(p *Pull) time.Time {
	if p.Fork != nil {
		return p.PushedAt
	}
	return r.pushedAt
}

// Seed sets a branch as if it had always stood there: no event, no push, no time passing.
func (r *Repo) Seed(branch, commit string) {
	r.Git.SetRef("refs/heads/"+branch, commit)
	r.branches[branch] = commit
}

// Push moves a branch, or deletes it if commit is "". The error may be a *Rejection.
func (r *Repo) Push(by *Token, branch, commit string) error {
	if !by.isWriter() {
		return Forbidden("Permission to %s.git denied to %s.", FullName, by.Login)
	}
	if by.IsClient() {
		if err := r.checkPush(Push{By: by, Branch: branch, Before: r.Branch(branch), After: commit}); err != nil {
			return err
		}
	}
	r.moveBranch(by, branch, commit)
	return nil
}

// UpdateRef moves a branch as the API does: only forwards, and only from the given commit, which is "" for a new branch.
func (r *Repo) UpdateRef(by *Token, branch, before, after string) error {
	if err := by.Need(Write, Contents); err != nil {
		return err
	}
	push := Push{By: by, Branch: branch, Before: r.Branch(branch), After: after}
	switch {
	case before != push.Before:
		return Unprocessable("The ref refs/heads/%s is at %s, but %s was expected", branch, cmp.Or(push.Before, NoCommit), cmp.Or(before, NoCommit))
	case r.isForced(push):
		return Unprocessable("Update is not a fast forward")
	}
	err := r.Push(by, branch, after)
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		return Unprocessable("%s", cmp.Or(rejection.Detail, rejection.Reason))
	}
	return err
}

func (r *Repo) moveBranch(by *Token, branch, commit string) {
	r.tick()
	push := Push{By: by, Branch: branch, Before: r.Branch(branch), After: commit, At: r.now}
	r.Pushes = append(r.Pushes, push)
	r.Seed(branch, commit)
	r.pushedAt = r.now
	r.unsettle(branch)

	pulls := Filter(r.OpenPulls(), func(p *Pull) bool { return p.Fork == nil && p.HeadRef == branch })
	if len(pulls) == 0 {
		r.tellPush(nil, push)
	}
	r.raisePush(push)
	for _, p := range pulls {
		if commit == "" {
			r.CloseIssue(by, p.Issue)
		} else {
			r.MoveHead(by, p, commit)
		}
	}
}

// MoveHead is the effect of a push on a pull request. A push to a fork has no other.
func (r *Repo) MoveHead(by *Token, p *Pull, commit string) {
	push := Push{By: by, Branch: p.HeadRef, Before: p.Head, After: commit}
	if p.formerHead = ""; by.IsClient() {
		p.formerHead = p.Head
	}
	p.Head, p.Base, p.Queued, p.PushedAt = commit, r.BaseTip(p), false, r.now
	r.Git.SetRef(p.Ref("head"), commit)
	r.touch(p.Issue)
	if r.isForced(push) {
		r.record(p.Issue, by, &TimelineItem{Type: "HeadRefForcePushedEvent", After: commit})
	}
	r.tellPush(p.Issue, push)
	if r.RulesOf(p.BaseRef).DismissStale {
		for _, review := range p.Opinions() {
			if review.Verdict == Approved {
				r.Dismiss(by, review)
			}
		}
	}
	r.raiseOn(p.Issue, by, "synchronize", JSON{"before": push.Before, "after": commit})
}

func (r *Repo) isForced(push Push) bool {
	return push.Before != "" && push.After != "" && !r.Git.Contains(push.After, push.Before)
}

func (r *Repo) tellPush(on *Issue, push Push) {
	switch {
	case push.After == "":
		r.tell(on, push.By, "", "deleted the branch %s", push.Branch)
	case push.Before == "" && !push.By.IsClient():
		r.tell(on, push.By, "", "created the branch %s at %.7s", push.Branch, push.After)
	default:
		verb := either(r.isForced(push), "force-pushed", "pushed")
		r.tell(on, push.By, r.Git.Diff(r.origin(push), push.After), "%s %.7s to %s: %s",
			verb, push.After, push.Branch, r.Git.Commit(push.After).Subject())
	}
}

// origin is the commit that a push's changes are measured from.
func (r *Repo) origin(push Push) string {
	if push.Before != "" {
		return push.Before
	}
	return cmp.Or(r.Git.MergeBase(r.Branch(DefaultBranch), push.After), r.Branch(DefaultBranch))
}

// Pushed returns all the text that a push brought: each commit's message, and its diff from its first parent.
func (r *Repo) Pushed(push Push) string {
	if push.After == "" {
		return ""
	}
	var text strings.Builder
	for _, id := range r.Git.Range(r.origin(push), push.After) {
		commit := r.Git.Commit(id)
		fmt.Fprintln(&text, commit.Author, commit.Message)
		if len(commit.Parents) > 0 {
			text.WriteString(r.Git.Diff(commit.Parents[0], id))
		}
	}
	return text.String()
}
