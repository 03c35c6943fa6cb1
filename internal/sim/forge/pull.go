package forge

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Pull is a pull request.
type Pull struct {
	*Issue
	HeadRef, Head string
	// Base is where the base branch stood at the last push to the head. As on GitHub, it does not follow the branch.
	BaseRef, Base string
	// Fork owns the repository that holds the head, if that is not this one.
	Fork *Account
	// PushedAt is when the head was last pushed, at the latest.
	PushedAt time.Time
	Draft    bool
	Queued   bool
	MergedAt time.Time
	// MergeMethod is the method that it was merged by.
	MergeMethod string
	// StackPosition counts from 1 at the bottom of its stack, if it is in one.
	StackPosition int

	Reviews   []*Review
	Threads   []*Thread
	Requested []*Account
	// AskedByClient lists whose review was asked for through the API, each time.
	AskedByClient []*Account

	// UnknownReads is how many more times mergeability is reported as not yet known. Below zero, it always is.
	UnknownReads int

	// formerHead is what a client's push replaced at PushedAt. It is "" after anyone else's.
	formerHead string
	// triedBase is the base's tip when its mergeability was last worked out.
	triedBase string
	// mergeGroup is the commit that the merge queue last made of it.
	mergeGroup string
}

// A Proposal describes a pull request to open.
type Proposal struct {
	Title, Body      string
	HeadRef, BaseRef string
	Draft            bool
	// ForkHead is the head commit, if HeadRef is a branch of the author's fork.
	ForkHead string
}

// Pulls lists the pull requests, oldest first.
func (r *Repo) Pulls() []*Pull {
	var pulls []*Pull
	for _, issue := range r.Issues {
		if issue.Pull != nil {
			pulls = append(pulls, issue.Pull)
		}
	}
	return pulls
}

// OpenPulls lists the pull requests that are open, oldest first.
func (r *Repo) OpenPulls() []*Pull {
	return Filter(r.Pulls(), func(p *Pull) bool { return p.State == Open })
}

// OpenPull opens a pull request.
func (r *Repo) OpenPull(by *Token, want Proposal) (*Pull, error) {
	p := &Pull{
		HeadRef: want.HeadRef, Head: r.Branch(want.HeadRef),
		BaseRef: want.BaseRef, Base: r.Branch(want.BaseRef), Draft: want.Draft,
	}
	if want.ForkHead != "" {
		p.Fork, p.Head, p.PushedAt = by.Account, want.ForkHead, r.now
	}
	if err := r.mayOpen(by, p, want); err != nil {
		return nil, err
	}
	p.Issue = r.addIssue(by, "PR", "pull", want.Title, want.Body)
	p.Pull = p
	r.Git.SetRef(p.Ref("head"), p.Head)
	diff := r.Git.Diff(r.Git.MergeBase(p.Base, p.Head), p.Head)
	r.tell(p.Issue, by, diff, "opened %q, from %s (%.7s) into %s", p.Title, p.HeadRef, p.Head, p.BaseRef)
	r.crossReference(by, p)
	r.raiseOn(p.Issue, by, "opened", nil)
	return p, nil
}

func (r *Repo) mayOpen(by *Token, p *Pull, want Proposal) error {
	if err := by.Need(Write, PullRequests); err != nil {
		return err
	}
	twin := slices.ContainsFunc(r.OpenPulls(), func(other *Pull) bool {
		return other.HeadRef == p.HeadRef && other.BaseRef == p.BaseRef && other.Fork == p.Fork
	})
	switch {
	case by.Kind == JobToken && !r.settings.ActionsOpenPulls:
		return Forbidden("GitHub Actions is not permitted to create or approve pull requests.")
	case p.Base == "":
		return Unprocessable("The base branch %s does not exist", p.BaseRef)
	case p.Head == "":
		return Unprocessable("The head branch %s does not exist", p.HeadRef)
	case twin:
		return Unprocessable("A pull request already exists for %s:%s.", Owner, p.HeadRef)
	case r.Git.Contains(p.Base, p.Head):
		return Unprocessable("No commits between %s and %s", p.BaseRef, p.HeadRef)
	}
	return r.checkDescription(want.Title, want.Body)
}

// Ref names the pull request's "head" or "merge" ref.
func (p *Pull) Ref(kind string) string { return fmt.Sprintf("refs/pull/%d/%s", p.Number, kind) }

// BaseTip is the commit that the pull request would merge into.
func (r *Repo) BaseTip(p *Pull) string {
	if tip := r.Branch(p.BaseRef); tip != "" && p.State == Open {
		return tip
	}
	return p.Base
}

// Commits lists the pull request's commits, oldest first.
func (r *Repo) Commits(p *Pull) []string { return r.Git.Range(r.BaseTip(p), p.Head) }

// SetDraft turns a pull request into a draft, or marks it ready for review.
func (r *Repo) SetDraft(by *Token, p *Pull, draft bool) {
	p.Draft = draft
	item, action := "ReadyForReviewEvent", "ready_for_review"
	if draft {
		item, action = "ConvertToDraftEvent", "converted_to_draft"
	}
	r.record(p.Issue, by, &TimelineItem{Type: item})
	r.tell(p.Issue, by, "", "marked it %s", strings.ReplaceAll(action, "_", " "))
	r.raiseOn(p.Issue, by, action, nil)
}

// Retarget changes the base branch.
func (r *Repo) Retarget(by *Token, p *Pull, base string) error {
	if r.Branch(base) == "" {
		return Unprocessable("The base branch %s does not exist", base)
	}
	changes := JSON{"base": JSON{"ref": JSON{"from": p.BaseRef}, "sha": JSON{"from": p.Base}}}
	r.record(p.Issue, by, &TimelineItem{Type: "BaseRefChangedEvent"})
	p.BaseRef, p.Base = base, r.Branch(base)
	r.tell(p.Issue, by, "", "changed the base to %s", base)
	r.raiseOn(p.Issue, by, "edited", JSON{"changes": changes})
	return nil
}
