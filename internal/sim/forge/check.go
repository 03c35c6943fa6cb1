package forge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Suite holds one app's checks on a commit, or the jobs of one workflow run.
type Suite struct {
	Identity
	App                  *Account
	Commit, Branch       string
	CreatedAt, UpdatedAt time.Time
	// Checks holds every attempt, oldest first.
	Checks []*Check
	// Run is nil for an app other than Actions.
	Run *Run
}

// A Check is a check run. In Actions it is a job too.
type Check struct {
	Identity
	Report
	Suite                  *Suite
	URL                    string
	StartedAt, CompletedAt time.Time
}

// A Report is what a check says of itself.
type Report struct {
	Name                 string
	Outcome              Outcome
	Title, Summary, Text string
	Annotations          []Note
	// Step names the job's own step, which takes the job's outcome.
	Step       string
	Log        string
	LogExpired bool
}

// Latest lists the newest attempt of each check.
func (s *Suite) Latest() []*Check {
	return Filter(s.Checks, func(c *Check) bool { return s.Check(c.Name) == c })
}

// Check returns the newest attempt of a check, or nil.
func (s *Suite) Check(name string) *Check {
	return Last(s.Checks, func(c *Check) bool { return c.Name == name })
}

// Outcome sums up the suite's checks. A parked run has none.
func (s *Suite) Outcome() Outcome {
	if s.Run != nil && s.Run.Parked {
		return ActionRequired
	}
	latest := s.Latest()
	for _, outcome := range []Outcome{InProgress, Queued, Failure, TimedOut, ActionRequired, Cancelled, Success, Neutral, Skipped} {
		if slices.ContainsFunc(latest, func(c *Check) bool { return c.Outcome == outcome }) {
			return outcome
		}
	}
	return Queued
}

// AppSuite returns an app's suite on a commit, and starts it if there is none.
func (r *Repo) AppSuite(app *Account, commit, branch string) *Suite {
	if s := Last(r.Suites, func(s *Suite) bool { return s.App == app && s.Commit == commit }); s != nil {
		return s
	}
	return r.addSuite(app, commit, branch)
}

func (r *Repo) addSuite(app *Account, commit, branch string) *Suite {
	s := &Suite{App: app, Commit: commit, Branch: branch, CreatedAt: r.tick(), UpdatedAt: r.now}
	s.Identity = r.identify("CS", s)
	r.Suites = append(r.Suites, s)
	return s
}

// ReportCheck moves a check on. If it had finished, this is a new attempt, and the old one stays beside it.
func (r *Repo) ReportCheck(s *Suite, report Report) *Check {
	if old := s.Check(report.Name); s.Run != nil && old != nil && old.Outcome.Done() && s.Outcome().Done() {
		s.Run.Attempt++
	}
	c := r.setCheck(s, report)
	by := &Token{Account: s.App}
	r.tell(r.issueAt(s.Commit), by, report.Summary, "reports the check %s on %.7s: %s", c.Name, s.Commit, c.Outcome)
	if s.Outcome().Done() {
		r.raiseCompleted(s)
	}
	return c
}

func (r *Repo) setCheck(s *Suite, report Report) *Check {
	s.UpdatedAt = r.tick()
	c := s.Check(report.Name)
	if c == nil || c.Outcome.Done() {
		c = &Check{Suite: s, StartedAt: r.now}
		c.Identity = r.identify("CR", c)
		c.URL = fmt.Sprintf("https://%s.example/builds/%d", s.App.Slug(), c.ID)
		if s.Run != nil {
			c.URL, s.Run.Parked = fmt.Sprintf("%s/job/%d", s.Run.URL, r.jobID(c)), false
		}
		s.Checks = append(s.Checks, c)
	}
	c.Report = report
	if report.Outcome.Done() {
		c.CompletedAt = r.now
	}
	return c
}

// SuitesOn lists the suites that the API shows on a commit. A parked run is not among them.
func (r *Repo) SuitesOn(commit string) []*Suite {
	return Filter(r.Suites, func(s *Suite) bool { return s.Commit == commit && (s.Run == nil || !s.Run.Parked) })
}

// ChecksOn lists the checks that count on a commit. As on GitHub, replaced attempts are among them, and the order
// says nothing of which is newest.
func (r *Repo) ChecksOn(commit string) []*Check {
	var checks []*Check
	for _, s := range r.SuitesOn(commit) {
		if s.Run == nil || s.Run.Event == "push" || s.Run.Event == "pull_request" || s.Run.Event == "pull_request_review" {
			checks = append(checks, s.Checks...)
		}
	}
	slices.SortStableFunc(checks, func(a, b *Check) int { return cmp.Compare(a.ID*7%11, b.ID*7%11) })
	return checks
}

// passed reports whether a required check is met. If a check and a status share its name, both have to pass.
func (r *Repo) passed(commit, name string) bool {
	checks := Filter(r.ChecksOn(commit), func(c *Check) bool { return c.Name == name && c.Suite.Check(name) == c })
	checked := slices.ContainsFunc(checks, func(c *Check) bool { return c.Outcome.Passed() })
	if s := r.Status(commit, name); s != nil {
		return s.State == "success" && (checked || len(checks) == 0)
	}
	return checked
}

// JobLog renders a job's log as the runner stores it. A log that already has time stamps is left as it is.
func (c *Check) JobLog() string {
	const bom = "\uFEFF"
	first, _, _ := strings.Cut(strings.TrimPrefix(c.Log, bom), " ")
	if _, err := time.Parse(time.RFC3339Nano, first); err == nil {
		return c.Log
	}
	text := "##[group]" + c.Step + "\n##[endgroup]\n" + c.Log
	if c.Outcome == Failure {
		text = strings.TrimSuffix(text, "\n") + "\n##[error]Process completed with exit code 1.\n"
	}
	var log strings.Builder
	log.WriteString(bom)
	for line := range strings.Lines(text) {
		log.WriteString(c.CompletedAt.Format("2006-01-02T15:04:05.0000000Z ") + line)
	}
	return log.String()
}
