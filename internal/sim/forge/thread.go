package forge

import "fmt"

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
	// ResolvedBy is nil while the thread is open.
	ResolvedBy *Account
	Reason     string
}

// A ThreadComment is a post in a thread.
type ThreadComment struct {
	Post
	Thread *Thread
	Review *Review
}

// Place names the line that the thread was started on, as "path:line".
func (t *Thread) Place() string { return fmt.Sprintf("%s:%d", t.Path, t.OriginalLine) }

// Line is where the thread's line stands in the head, or 0 if it has changed, which makes the thread outdated.
func (r *Repo) Line(t *Thread) int {
	return r.Git.Follow(t.Commit, t.Pull.Head, t.Path, t.OriginalLine)
}

func (r *Repo) addThreadComment(by *Token, t *Thread, review *Review, body, verb string) *ThreadComment {
	// A comment carries the time of its review: both are one write.
	c := &ThreadComment{Post: review.Post, Thread: t, Review: review}
	c.Identity, c.Body = r.identify("PRRC", c), body
	c.URL = fmt.Sprintf("%s#discussion_r%d", t.Pull.URL, c.ID)
	t.Comments = append(t.Comments, c)
	review.Comments = append(review.Comments, c)
	r.tell(t.Pull.Issue, by, body, "%s %s", verb, t.Place())
	r.raise(r.pullEvent(t.Pull, by, "pull_request_review_comment", "created", JSON{"comment": c.JSON()}), c)
	return c
}

// Reply adds to a thread. As on GitHub, the reply comes inside a review of its own, which has no text.
func (r *Repo) Reply(by *Token, t *Thread, body string) (*ThreadComment, error) {
	if err := r.mayPost(by, t.Pull.Issue, body); err != nil {
		return nil, err
	}
	review := r.addReview(by, t.Pull, Submission{Verdict: Commented, Commit: t.Pull.Head})
	c := r.addThreadComment(by, t, review, body, "replied at")
	if !r.Quirks[SilentReplies] {
		r.raiseReview(review, by, "submitted")
	}
	return c, nil
}

// MayResolve refuses unless the token can resolve the thread, which takes write access to the contents as well.
func (t *Thread) MayResolve(by *Token) error {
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
	if err := t.MayResolve(by); err != nil || resolved == (t.ResolvedBy != nil) {
		return err
	}
	verb := "reopened"
	t.ResolvedBy, t.Reason = nil, ""
	if resolved {
		verb, t.ResolvedBy = "resolved", by.Account
	}
	r.tick()
	r.tell(t.Pull.Issue, by, "", "%s the thread at %s", verb, t.Place())
	return nil
}
