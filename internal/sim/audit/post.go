package audit

import (
	"net/http"
	"regexp"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

var (
	fixedIn = regexp.MustCompile(`(?i)fixed in ([0-9a-f]{7})`)
	// subject finds in a comment's markers what it is there to say: the state, a note, or the answer to a finding.
	subject = regexp.MustCompile(`^` + forge.StateMarker + `|"(key|finding)":"[^"]*"`)
)

func ownPosts(issue *forge.Issue) []*forge.Post {
	var posts []*forge.Post
	for _, c := range issue.Comments {
		posts = append(posts, &c.Post)
	}
	if issue.Pull != nil {
		for _, t := range issue.Pull.Threads {
			for _, c := range t.Comments {
				posts = append(posts, &c.Post)
			}
		}
	}
	return forge.Filter(posts, func(p *forge.Post) bool { return p.ByClient })
}

// checkPost excuses a repeat only where the job could not know of the first, which its latest read did not show.
// GitHub has no conditional write, so nothing can close that gap.
func (a *Audit) checkPost(by *forge.Token, post *forge.Post) {
	for _, match := range fixedIn.FindAllStringSubmatch(post.Body, -1) {
		if !a.wasPushed(match[1]) {
			a.breach(`no false "fixed"`, "a reply names %s, which has not been pushed", match[1])
		}
	}
	seen := a.sightOf(by)
	for _, earlier := range ownPosts(post.On) {
		for _, said := range subject.FindAllString(earlier.Body, -1) {
			if a.knows(seen, earlier) && slices.Contains(subject.FindAllString(post.Body, -1), said) {
				a.breach("nothing twice", "a second comment says %s", said)
			}
		}
	}
	seen.wrote[post] = len(a.world.Requests)
}

// knows reports whether a job has read a post, or wrote it and was not told that the write had failed.
func (a *Audit) knows(seen *sight, post *forge.Post) bool {
	request, wrote := seen.wrote[post]
	return seen.posts[post] || wrote && (request == len(a.world.Requests) || a.world.Requests[request].Status != http.StatusBadGateway)
}

// checkOpened wants one open pull request for an issue.
func (a *Audit) checkOpened(opened *forge.Pull) {
	for _, p := range a.world.OpenPulls() {
		if p != opened && p.ByClient && slices.ContainsFunc(a.world.Issues, func(i *forge.Issue) bool { return p.Closes(i) && opened.Closes(i) }) {
			a.breach("nothing twice", "#%d was opened for the issue that #%d closes", opened.Number, p.Number)
		}
	}
}
