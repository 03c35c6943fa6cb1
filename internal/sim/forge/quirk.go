package forge

import "time"

// A Quirk is something that GitHub may or may not do: its documentation is silent, or reports conflict.
type Quirk string

// The quirks. All are off until a story turns them on.
const (
	// LateHead shows a job the old head of a pull request for a while after it has pushed.
	LateHead Quirk = "late-head"
	// LateComments hides from a job, for a while, the comments and replies that it has posted.
	LateComments Quirk = "late-comments"
	// SilentReplies raises no pull_request_review for a reply in a thread.
	SilentReplies Quirk = "silent-replies"
	// SilentReruns raises no workflow_run at the end of a rerun that a job's token asked for.
	SilentReruns Quirk = "silent-reruns"
	// HiddenRules makes refUpdateRule null, as it may be for a viewer who can bypass the protection.
	HiddenRules Quirk = "hidden-rules"
	// SlowMergeability makes mergeable UNKNOWN for the first reads after each push to the head or the base.
	SlowMergeability Quirk = "slow-mergeability"
	// BodiesInBytes measures a comment against its limit in bytes, and not in characters.
	BodiesInBytes Quirk = "bodies-in-bytes"
)

// Quirks lists them all.
func Quirks() []Quirk {
	return []Quirk{LateHead, LateComments, SilentReplies, SilentReruns, HiddenRules, SlowMergeability, BodiesInBytes}
}

const (
	lag = 30 * time.Second
	// slowReads is how often mergeability is unknown after a push.
	slowReads = 3
)

// CatchUp has every later read show all that was written so far.
func (r *Repo) CatchUp() { r.caughtUp = r.now }

func (r *Repo) lags(written time.Time) bool {
	return written.After(r.caughtUp) && r.now.Before(written.Add(lag))
}

// Shows reports whether a read lists the post yet.
func (r *Repo) Shows(p *Post) bool {
	return !r.Quirks[LateComments] || !p.ByClient || !r.lags(p.CreatedAt)
}

// Shown returns the posts that a read lists.
func Shown[T interface{ AsPost() *Post }](r *Repo, posts []T) []T {
	return Filter(posts, func(p T) bool { return r.Shows(p.AsPost()) })
}

// AsShown returns the pull request as a read gives it.
func (r *Repo) AsShown(p *Pull) *Pull {
	if !r.Quirks[LateHead] || p.formerHead == "" || !r.lags(p.PushedAt) {
		return p
	}
	stale := *p
	stale.Head = p.formerHead
	return &stale
}

// unsettle starts the work of finding out whether the pull requests from or into a branch can merge.
func (r *Repo) unsettle(branch string) {
	for _, p := range r.OpenPulls() {
		if r.Quirks[SlowMergeability] && (p.HeadRef == branch || p.BaseRef == branch) {
			p.UnknownReads = slowReads
		}
	}
}
