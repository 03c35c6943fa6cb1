package forge

import (
	"strings"
	"time"
	"unicode/utf8"
)

const (
	maxDescription = 140
	maxContext     = 255
	maxStatuses    = 1000
)

// A Status is a commit status.
type Status struct {
	Identity
	Commit  string
	Context string
	// State is "pending", "success", "failure" or "error".
	State       string
	Description string
	TargetURL   string
	Creator     *Account
	At          time.Time
}

func (s *Status) isFor(commit, context string) bool {
	return s.Commit == commit && strings.EqualFold(s.Context, context)
}

// SetStatus adds a status, which replaces any earlier one of its context on its commit.
func (r *Repo) SetStatus(by *Token, s *Status) error {
	if err := by.needWriter(Statuses); err != nil {
		return err
	}
	commit, _ := r.Git.Resolve(s.Commit)
	switch {
	case commit != s.Commit:
		return Unprocessable("No commit found for SHA: %s", s.Commit)
	case utf8.RuneCountInString(s.Description) > maxDescription:
		return Unprocessable("description is too long (maximum is %d characters)", maxDescription)
	case strings.ContainsFunc(s.Description, func(c rune) bool { return utf8.RuneLen(c) == 4 }):
		return Unprocessable("description doesn't accept 4-byte Unicode")
	case utf8.RuneCountInString(s.Context) > maxContext:
		return Unprocessable("context is too long (maximum is %d characters)", maxContext)
	case len(Filter(r.Statuses, func(old *Status) bool { return old.isFor(s.Commit, s.Context) })) >= maxStatuses:
		return Unprocessable("This SHA and context has reached the maximum number of statuses.")
	}
	s.Identity, s.Creator, s.At = r.identify("SC", s), by.Account, r.tick()
	r.Statuses = append(r.Statuses, s)
	r.tell(r.issueAt(s.Commit), by, s.Description, "set the status %s to %s on %.7s", s.Context, s.State, s.Commit)
	r.raise(r.newEvent(by, "status", "", r.statusPayload(s)), s)
	return nil
}

// Status returns the latest status of a context on a commit, or nil.
func (r *Repo) Status(commit, context string) *Status {
	return Last(r.Statuses, func(s *Status) bool { return s.isFor(commit, context) })
}

// StatusesOn lists the latest status of each context on a commit.
func (r *Repo) StatusesOn(commit string) []*Status {
	return Filter(r.Statuses, func(s *Status) bool { return s.Commit == commit && r.Status(commit, s.Context) == s })
}

// RollupState sums up a commit's checks and statuses, as the GraphQL API spells it.
func (r *Repo) RollupState(commit string) string {
	var failed, pending bool
	for _, c := range r.ChecksOn(commit) {
		if c.Suite.Check(c.Name) == c {
			pending = pending || !c.Outcome.Done()
			failed = failed || c.Outcome.Done() && !c.Outcome.Passed()
		}
	}
	for _, s := range r.StatusesOn(commit) {
		pending = pending || s.State == "pending"
		failed = failed || s.State == "failure" || s.State == "error"
	}
	switch {
	case failed:
		return "FAILURE"
	case pending:
		return "PENDING"
	}
	return "SUCCESS"
}

// PullsAt lists the open pull requests whose head is the commit.
func (r *Repo) PullsAt(commit string) []*Pull {
	return Filter(r.OpenPulls(), func(p *Pull) bool { return p.Head == commit })
}

func (r *Repo) issueAt(commit string) *Issue {
	if pulls := r.PullsAt(commit); len(pulls) > 0 {
		return pulls[0].Issue
	}
	return nil
}
