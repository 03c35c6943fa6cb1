package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// varying is what differs from one play to the next: markers, addresses, commit ids and clock times.
var varying = regexp.MustCompile(`<!--.*?-->\n|http://\S+|\b[0-9a-f]{7,40}\b|\d\d:\d\d`)

// ending is all that people can see at the end of a story, line by line.
func (s *story) ending() string {
	var lines []string
	add := func(format string, args ...any) {
		lines = append(lines, varying.ReplaceAllString(fmt.Sprintf(format, args...), ""))
	}
	for _, branch := range s.Branches() {
		lines = append(lines, fmt.Sprintf("branch %s has the tree %s", branch, s.Git.Commit(s.Branch(branch)).Tree))
	}
	add("%d pushes, and %d posts to the webhook", len(s.pushes()), len(s.WebhookPosts))
	for _, issue := range s.Issues {
		add("#%d is %s, with the labels %v", issue.Number, issue.State, each(issue.Labels, func(l *forge.Label) string { return l.Name }))
		for _, c := range forge.Filter(issue.Comments, func(c *forge.Comment) bool { return c.ByClient }) {
			// The rest of a state comment is the history of rounds, where a fault rightly shows.
			body := c.Body
			if isStateComment(c) {
				body = strings.Join(strings.SplitN(body, "\n", 3)[1:2], "")
			}
			if !strings.Contains(body, timedOut) {
				add("#%d has the comment %q", issue.Number, varying.ReplaceAllString(body, ""))
			}
		}
		if issue.Pull == nil {
			continue
		}
		if status := s.Status(issue.Pull.Head, forge.OwnContext); status != nil {
			add("#%d has the status %s", issue.Number, status.State)
		}
		for _, r := range forge.Filter(issue.Pull.Reviews, func(r *forge.Review) bool { return r.ByClient && r.Body != "" }) {
			add("#%d has the review %q", issue.Number, varying.ReplaceAllString(r.Body, ""))
		}
		add("#%d waits for reviews by %v", issue.Number, each(issue.Pull.Requested, func(a *forge.Account) string { return a.Login }))
		for _, t := range issue.Pull.Threads {
			replies := each(forge.Filter(t.Comments, func(c *forge.ThreadComment) bool { return c.ByClient }), func(c *forge.ThreadComment) string {
				return varying.ReplaceAllString(c.Body, "")
			})
			add("#%d %s is resolved: %v, with the replies %q", issue.Number, t.Place(), t.ResolvedBy != nil, replies)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n") + "\n"
}
