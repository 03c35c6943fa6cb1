package scenario

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
	"github.com/org/pr-autopilot/internal/sim/model"
)

// Killed is the fault of a SIGKILL as a request arrives, which then takes effect.
const Killed hub.FaultKind = "killed"

// A Trial plays a story again with one request failing. In place of the story's
// expectations, it is judged by whether it ends as the clean play did.
type Trial struct {
	Kind hub.FaultKind
	// Field is what a partial answer lacks.
	Field string
	// Request counts, from 0, the requests that the fault could strike.
	Request int
	// Repertoire is what the model did in the clean play. It does the same whenever it is asked the same.
	Repertoire model.Repertoire
}

// recoveryTime is past the first wait after any fault, and short of every deadline.
const recoveryTime = 7 * time.Minute

func (s *story) beginTrial(t *Trial) {
	s.Model.Repeat(t.Repertoire)
	fault := hub.Fault{Kind: t.Kind, Match: regexp.MustCompile(""), Field: t.Field, Skip: t.Request, Times: 1, RetryAfter: time.Minute}
	if t.Kind == hub.SecondaryLimit {
		fault.Match = regexp.MustCompile(`^(query|mutation|[A-Z]+) `) // it is a limit on the API, and not on git
	}
	if t.Kind == Killed {
		fault.Interlude = func() { _ = s.signal(os.Kill) } // a straggler of a finished run has no process
	}
	s.trial = s.Inject(fault)
}

// playInTrial lets the run that met the fault fail, and then gives the next sweep its turn.
func (s *story) playInTrial(v verb, l line) error {
	_, err := v.check(s, l)
	if err != nil || s.recovered || s.trial.Struck == "" {
		return err
	}
	s.recovered = true
	s.Advance(recoveryTime)
	s.Announce(l.by, "schedule", s.payload("schedule", nil))
	if err := s.Settle(); err != nil {
		return err
	}
	first := len(s.Jobs)
	err = s.Deliver(s.ctx)
	for _, job := range s.Jobs[first:] {
		if job.ExitCode != 0 {
			err = errors.Join(err, fmt.Errorf("%s failed after the fault had passed", job.Name))
		}
	}
	return err
}

// varying is what differs from one play to the next: markers, addresses, commit ids and clock times.
var varying = regexp.MustCompile(`<!--.*?-->\n|http://\S+|\b[0-9a-f]{7,40}\b|\d\d:\d\d`)

// ending is all that people can see at the end of a story, line by line.
func (s *story) ending() []string {
	var lines []string
	add := func(format string, args ...any) {
		lines = append(lines, varying.ReplaceAllString(fmt.Sprintf(format, args...), ""))
	}
	for _, branch := range s.Branches() {
		lines = append(lines, fmt.Sprintf("branch %s has the tree %s", branch, s.Git.Commit(s.Branch(branch)).Tree))
	}
	add("%d pushes", len(s.pushes()))
	for _, issue := range s.Issues {
		add("#%d is %s, with the labels %v", issue.Number, issue.State, each(issue.Labels, func(l *forge.Label) string { return l.Name }))
		for _, c := range forge.Filter(issue.Comments, func(c *forge.Comment) bool { return c.ByClient }) {
			// The rest of a state comment is the history of rounds, where a fault rightly shows.
			body := c.Body
			if isStateComment(c) {
				body = strings.Join(strings.SplitN(body, "\n", 3)[1:2], "")
			}
			add("#%d has the comment %q", issue.Number, varying.ReplaceAllString(body, ""))
		}
		if issue.Pull == nil {
			continue
		}
		if status := s.Status(issue.Pull.Head, statusContext); status != nil {
			add("#%d has the status %s", issue.Number, status.State)
		}
		for _, t := range issue.Pull.Threads {
			replies := each(forge.Filter(t.Comments, func(c *forge.ThreadComment) bool { return c.ByClient }), s.describeReply)
			add("#%d %s is resolved: %v, with the replies %q", issue.Number, t.Place(), t.ResolvedBy != nil, replies)
		}
	}
	slices.Sort(lines)
	return lines
}

var fixedIn = regexp.MustCompile(`Fixed in ([0-9a-f]{7})`)

// describeReply also says when a reply calls something fixed by a commit that is not on the branch.
func (s *story) describeReply(c *forge.ThreadComment) string {
	described := varying.ReplaceAllString(c.Body, "")
	if match := fixedIn.FindStringSubmatch(c.Body); match != nil {
		if commit, ok := s.Git.Resolve(match[1]); !ok || !s.Git.Contains(c.Thread.Pull.Head, commit) {
			return "FALSE: " + described
		}
	}
	return described
}
