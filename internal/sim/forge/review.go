package forge

import (
	"fmt"
	"slices"
	"strings"
)

// A Verdict is the state of a review.
type Verdict string

// The verdicts, as the GraphQL API spells them.
const (
	Commented        Verdict = "COMMENTED"
	Approved         Verdict = "APPROVED"
	ChangesRequested Verdict = "CHANGES_REQUESTED"
	Dismissed        Verdict = "DISMISSED"
)

// A Review is a verdict on a commit.
type Review struct {
	Post
	Verdict Verdict
	Commit  string
}

// A Note starts a thread on a line.
type Note struct {
	Path string
	Line int
	Body string
}

// A Submission describes a review to submit.
type Submission struct {
	Verdict Verdict
	Body    string
	Commit  string
	Notes   []Note
}

// Submit adds a review, and a thread for each of its notes.
func (r *Repo) Submit(by *Token, p *Pull, s Submission) error {
	if s.Verdict != Commented && by.Account == p.Author {
		return Unprocessable("%s cannot approve, or request changes on, their own pull request", by.Login)
	}
	if err := r.checkLength(s.Body); err != nil && by.IsClient() {
		return err
	}
	threads := make([]*Thread, len(s.Notes))
	for i, note := range s.Notes {
		hunk, ok := r.Git.Hunk(r.Git.MergeBase(r.BaseTip(p), s.Commit), s.Commit, note.Path, note.Line)
		if !ok {
			return Unprocessable("%s has no line %d in %.7s", note.Path, note.Line, s.Commit)
		}
		threads[i] = &Thread{Pull: p, Path: note.Path, OriginalLine: note.Line, Commit: s.Commit, Hunk: hunk}
	}

	review := r.addReview(by, p, s)
	p.Requested = Filter(p.Requested, func(a *Account) bool { return a != by.Account })
	verbs := map[Verdict]string{Commented: "reviewed", Approved: "approved", ChangesRequested: "requested changes to"}
	r.tell(p.Issue, by, s.Body, "%s %.7s", verbs[s.Verdict], s.Commit)
	for i, thread := range threads {
		thread.Identity = r.identify("PRRT", thread)
		p.Threads = append(p.Threads, thread)
		r.addThreadComment(by, thread, review, s.Notes[i].Body, "commented on")
	}
	p.publishDrafts(review)
	r.raiseReview(review, by, "submitted")
	return nil
}

func (r *Repo) addReview(by *Token, p *Pull, s Submission) *Review {
	review := &Review{Verdict: s.Verdict, Commit: s.Commit}
	review.Post = r.newPost(by, p.Issue, "PRR", review, s.Body)
	review.URL = fmt.Sprintf("%s#pullrequestreview-%d", p.URL, review.ID)
	p.Reviews = append(p.Reviews, review)
	return review
}

// Dismiss voids a review's verdict.
func (r *Repo) Dismiss(by *Token, review *Review) {
	review.Verdict, review.UpdatedAt = Dismissed, r.touch(review.On)
	r.tell(review.On, by, "", "dismissed the review by %s", review.Author.Login)
	r.raiseReview(review, by, "dismissed")
}

// Opinions lists each reviewer's latest approval or request for changes, unless it was dismissed.
func (p *Pull) Opinions() []*Review {
	return Filter(p.Reviews, func(review *Review) bool {
		latest := Last(p.Reviews, func(other *Review) bool { return other.Author == review.Author && other.Verdict != Commented })
		return review == latest && review.Verdict != Dismissed
	})
}

// ReviewDecision answers as the GraphQL API does. It is "" where the base requires no approval.
func (r *Repo) ReviewDecision(p *Pull) string {
	required := r.RulesOf(p.BaseRef).Approvals
	opinions := Filter(p.Opinions(), func(review *Review) bool { return review.Author.Role.CanPush() })
	switch {
	case required == 0:
		return ""
	case slices.ContainsFunc(opinions, func(review *Review) bool { return review.Verdict == ChangesRequested }):
		return string(ChangesRequested)
	case len(opinions) >= required:
		return string(Approved)
	}
	return "REVIEW_REQUIRED"
}

// RequestReviews asks people or bots for a review.
func (r *Repo) RequestReviews(by *Token, p *Pull, logins []string) error {
	if err := by.needWriter(PullRequests); err != nil {
		return err
	}
	var reviewers []*Account
	for _, login := range logins {
		reviewer := r.Account(login)
		if reviewer == nil && strings.HasSuffix(login, "[bot]") {
			reviewer = r.AddAccount(login, NoRole)
		}
		switch {
		case reviewer == nil || !reviewer.IsBot() && reviewer.Role == NoRole:
			return Unprocessable("Reviews may only be requested from collaborators. One or more of the users or teams "+
				"you specified is not a collaborator of the %s repository.", FullName)
		case reviewer == p.Author:
			return Unprocessable("Review cannot be requested from pull request author.")
		}
		reviewers = append(reviewers, reviewer)
	}
	for _, reviewer := range reviewers {
		if !slices.Contains(p.Requested, reviewer) {
			p.Requested = append(p.Requested, reviewer)
		}
		if by.IsClient() {
			p.AskedByClient = append(p.AskedByClient, reviewer)
		}
		r.touch(p.Issue)
		r.tell(p.Issue, by, "", "asked %s for a review", reviewer.Login)
		r.raise(r.pullEvent(p, by, "pull_request", "review_requested", JSON{"requested_reviewer": reviewer.JSON()}), reviewer)
	}
	return nil
}
