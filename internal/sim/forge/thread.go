package forge

import (
	"fmt"
	"slices"
)

// A Thread is a conversation about one line.
type Thread struct {
	Identity
	Pull *Pull
	Path string
	// OriginalLine and Hunk describe the file as it was in Commit.
	OriginalLine int
	Commit       string
	Hunk         string
	Comments     []*ThreadComment
	// Drafts are replies in pending reviews, which only their authors see.
	Drafts []*ThreadComment
	// ResolvedBy is nil while the thread is open.
	ResolvedBy *Account
}

// A ThreadComment is a post in a thread.
type ThreadComment struct {
	Post
	Thread *Thread
	// Review is nil for a draft.
	Review *Review
}

// Place names the line that the thread was started on, as "path:line".
func (t *Thread) Place() string { return fmt.Sprintf("%s:%d", t.Path, t.OriginalLine) }

func (t *Thread) url(c *ThreadComment) string {
	return fmt.Sprintf("%s#discussion_r%d", t.Pull.URL, c.ID)
}

// Line is where the thread's line stands in the head, or 0 if it has changed, which makes the thread outdated.
func (r *Repo) Line(t *Thread) int {
	return r.Git.Follow(t.Commit, t.Pull.Head, t.Path, t.OriginalLine)
}

func (r *Repo) addThreadComment(by *Token, t *Thread, review *Review, body, verb string) *ThreadComment {
	// A comment carries the time of its review: both are one write.
	c := &ThreadComment{Post: review.Post, Thread: t, Review: review}
	c.Identity, c.Body = r.identify("PRRC", c), body
	c.URL = t.url(c)
	t.Comments = append(t.Comments, c)
	r.tell(t.Pull.Issue, by, body, "%s %s", verb, t.Place())
	r.raise(r.pullEvent(t.Pull, by, "pull_request_review_comment", "created", JSON{"comment": c.JSON()}), c)
	return c
}

// Reply adds to a thread. As on GitHub, the reply comes inside a review of its own, which has no text.
func (r *Repo) Reply(by *Token, t *Thread, body string) (*ThreadComment, error) {
	if err := r.mayPost(by, t.Pull.Issue, body); err != nil {
		return nil, err
	}
	if r.Quirks[PendingReplies] && by.Kind == PersonalToken {
		return r.addDraft(by, t, body), nil
	}
	review := r.addReview(by, t.Pull, Submission{Verdict: Commented, Commit: t.Pull.Head})
	c := r.addThreadComment(by, t, review, body, "replied at")
	if !r.Quirks[SilentReplies] {
		r.raiseReview(review, by, "submitted")
	}
	return c, nil
}

func (r *Repo) addDraft(by *Token, t *Thread, body string) *ThreadComment {
	c := &ThreadComment{Thread: t}
	c.Post = r.newPost(by, t.Pull.Issue, "PRRC", c, body)
	c.URL = t.url(c)
	t.Drafts = append(t.Drafts, c)
	r.tell(t.Pull.Issue, by, body, "drafted a reply at %s", t.Place())
	return c
}

// publishDrafts makes its author's drafts part of a review.
func (p *Pull) publishDrafts(review *Review) {
	for _, t := range p.Threads {
		t.Drafts = slices.DeleteFunc(t.Drafts, func(c *ThreadComment) bool {
			if c.Author == review.Author {
				c.Review, t.Comments = review, append(t.Comments, c)
			}
			return c.Review != nil
		})
	}
}

// mayResolve refuses unless the token can resolve the thread, which takes write access to the contents as well.
func (t *Thread) mayResolve(by *Token) error {
	if !by.isWriter() && by.Account != t.Pull.Author {
		return Forbidden("%s may not resolve this thread", by.Login)
	}
	if err := by.Need(Write, PullRequests); err != nil {
		return err
	}
	return by.Need(Write, Contents)
}

// SetResolved resolves or reopens a thread. It raises no event, and leaves the pull request's update time alone.
func (r *Repo) SetResolved(by *Token, t *Thread, resolved bool) error {
	if err := t.mayResolve(by); err != nil || resolved == (t.ResolvedBy != nil) {
		return err
	}
	verb := "reopened"
	t.ResolvedBy = nil
	if resolved {
		verb, t.ResolvedBy = "resolved", by.Account
	}
	r.tick()
	r.tell(t.Pull.Issue, by, "", "%s the thread at %s", verb, t.Place())
	return nil
}
