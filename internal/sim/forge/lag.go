package forge

import "time"

const (
	// lag is how long a read may trail a write.
	lag = 30 * time.Second
	// slowReads is how often mergeability is unknown after a push.
	slowReads = 3
)

// CatchUp has every later read show all that was written so far.
func (r *Repo) CatchUp() { r.caughtUp = r.now }

func (r *Repo) lags(written time.Time) bool {
	return written.After(r.caughtUp) && r.now.Before(written.Add(lag))
}

// Shown returns the posts that a read lists.
func Shown[T interface{ AsPost() *Post }](r *Repo, posts []T) []T {
	return Filter(posts, func(post T) bool {
		p := post.AsPost()
		return !r.Quirks[LateComments] || !p.ByClient || !r.lags(p.CreatedAt)
	})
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
