package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func githubExpectations() []verb {
	return []verb{
		{usage: "expect variable NAME TEXT", check: func(s *story, l line) (observation, error) {
			value := s.Settings().Variables[l.arg(0)]
			return observation{value == l.arg(1), fmt.Sprintf("the variable %s is %q", l.arg(0), value)}, nil
		}},
		counted("pushes", (*story).pushes),
		{usage: "expect file PATH [FIXTURE] [--matches PATTERN] [--on REV]", check: (*story).expectFile},
		{usage: "expect commit PATTERN [--parents N] [--signed] [--signed-off] [--on REV]", check: (*story).expectCommit},
		{usage: "expect reply PLACE [PATTERN] [--count N]", needs: aPull, check: (*story).expectReply},
		{usage: "expect resolved PLACE", needs: aPull, check: (*story).expectResolved},
		matched("comment", anIssueOrPull, func(s *story) []string { return s.ownComments(false) }),
		matched("state-comment", anIssueOrPull, func(s *story) []string { return s.ownComments(true) }),
		{usage: "expect status none|pending|success|failure|error [PATTERN] [--on REV]", check: (*story).expectStatus},
		{usage: "expect label NAME", needs: anIssueOrPull, check: func(s *story, l line) (observation, error) {
			names := each(s.current.Labels, func(label *forge.Label) string { return label.Name })
			return observation{s.current.HasLabel(l.arg(0)), fmt.Sprintf("the labels are %v", names)}, nil
		}},
		{usage: "expect is open|queued|closed|merged [--by-method NAME]", needs: anIssueOrPull, check: (*story).expectIs},
		matched("branch", 0, func(s *story) []string { return s.Branches() }),
		matched("review", aPull, func(s *story) []string {
			own := forge.Filter(s.pull().Reviews, func(r *forge.Review) bool { return r.ByClient && r.Body != "" })
			return each(own, func(r *forge.Review) string { return r.Body })
		}),
		matched("reaction", anIssueOrPull, (*story).ownReactions),
		matched("review-request", aPull, func(s *story) []string {
			return each(s.pull().AskedByClient, func(a *forge.Account) string { return a.Login })
		}),
		matched("pr", 0, func(s *story) []string {
			return each(forge.Filter(s.Pulls(), func(p *forge.Pull) bool { return p.ByClient }), func(p *forge.Pull) string {
				return fmt.Sprintf("%s into %s: %s\n%s", p.HeadRef, p.BaseRef, p.Title, p.Body)
			})
		}),
		counted("dispatches", func(s *story) []string {
			dispatches := forge.Filter(s.Events, func(e *forge.Event) bool { return e.Name == "workflow_dispatch" && e.Sender.IsClient() })
			return each(dispatches, func(e *forge.Event) string { return fmt.Sprint(e.Inputs) })
		}),
		counted("reruns", func(s *story) []string {
			var reruns []string
			for _, run := range s.Runs() {
				reruns = append(reruns, slices.Repeat([]string{run.Workflow.Name}, run.Reruns)...)
			}
			return reruns
		}),
		matched("webhook", 0, func(s *story) []string { return s.WebhookPosts }),
	}
}

func (s *story) pushes() []string {
	return each(forge.Filter(s.Pushes, func(p forge.Push) bool { return p.By.IsClient() }), func(p forge.Push) string {
		return fmt.Sprintf("%.7s to %s, by %s", p.After, p.Branch, p.By.Login)
	})
}

func (s *story) expectIs(l line) (observation, error) {
	is, method := strings.ToLower(string(s.current.State)), ""
	if p := s.pull(); p != nil {
		if method = p.MergeMethod; p.Queued {
			is = "queued"
		}
	}
	return observation{is == l.arg(0) && cmp.Or(l.flag("--by-method"), method) == method, "it is " + is + " " + method}, nil
}

func (s *story) expectFile(l line) (observation, error) {
	commit, err := s.revision(cmp.Or(l.flag("--on"), "head"))
	if err != nil {
		return observation{}, err
	}
	got, exists := s.Git.File(commit, l.arg(0))
	switch {
	case l.arg(1) != "" && l.has("--matches"):
		return observation{}, errors.New("give a fixture or --matches, not both")
	case !exists && (l.arg(1) != "" || l.has("--matches")):
		return observation{}, fmt.Errorf("%.7s has no file %s to compare", commit, l.arg(0))
	case !exists:
		return observation{what: fmt.Sprintf("%.7s has no file %s", commit, l.arg(0))}, nil
	case l.arg(1) == "":
		return match(l, l.flag("--matches"), []string{got})
	}
	want, err := s.fixture(l.arg(1))
	if got == want {
		return observation{true, "the file is the same as the fixture"}, err
	}
	return observation{what: string(diff.Diff(l.arg(1), []byte(want), l.arg(0), []byte(got)))}, err
}

func (s *story) expectCommit(l line) (observation, error) {
	id, err := s.revision(cmp.Or(l.flag("--on"), "head"))
	if err != nil {
		return observation{}, err
	}
	commit := s.Git.Commit(id)
	if l.has("--signed") && !slices.Contains(s.Signed, id) {
		return observation{what: fmt.Sprintf("%.7s is not signed", id)}, nil
	}
	// A DCO check wants the sign-off to name the author.
	if author := fmt.Sprintf("%s <%s>", commit.Author.Name, commit.Author.Email); l.has("--signed-off") && !strings.Contains(commit.Message, "\nSigned-off-by: "+author) {
		return observation{what: fmt.Sprintf("%.7s is not signed off by its author, %s", id, author)}, nil
	}
	if parents := len(commit.Parents); parents != l.number("--parents", parents) {
		return observation{what: fmt.Sprintf("%.7s has %d parents", id, parents)}, nil
	}
	return match(l, l.arg(0), []string{commit.Message})
}

func (s *story) expectReply(l line) (observation, error) {
	threads, err := s.threads(l.arg(0))
	if err != nil {
		return observation{}, err
	}
	var replies []string
	for _, thread := range threads {
		for _, comment := range thread.Comments {
			if comment.ByClient {
				replies = append(replies, comment.Body)
			}
		}
	}
	return match(l, l.arg(1), replies)
}

func (s *story) expectResolved(l line) (observation, error) {
	threads, err := s.threads(l.arg(0))
	resolved := len(forge.Filter(threads, func(t *forge.Thread) bool { return t.ResolvedBy != nil }))
	return observation{resolved == len(threads), fmt.Sprintf("%d of %d threads are resolved", resolved, len(threads))}, err
}

// ownComments returns the product's state comments, or its other comments.
func (s *story) ownComments(state bool) []string {
	comments := forge.Filter(s.current.Comments, func(c *forge.Comment) bool { return c.ByClient && isStateComment(c) == state })
	return each(comments, func(c *forge.Comment) string { return c.Body })
}

// ownReactions describes each as "+1 on the text of the comment".
func (s *story) ownReactions() []string {
	var reactions []string
	for _, comment := range s.current.Comments {
		for name, content := range forge.ReactionContents {
			if slices.ContainsFunc(comment.Reactions, func(r *forge.Reaction) bool { return r.ByClient && r.Content == content }) {
				reactions = append(reactions, name+" on "+comment.Body)
			}
		}
	}
	return reactions
}

func (s *story) expectStatus(l line) (observation, error) {
	commit, err := s.revision(cmp.Or(l.flag("--on"), "head"))
	if err != nil {
		return observation{}, err
	}
	status := s.Status(commit, forge.OwnContext)
	if status == nil {
		return observation{l.arg(0) == "none", fmt.Sprintf("%.7s has no status %s", commit, forge.OwnContext)}, nil
	}
	seen, err := match(l, l.arg(1), []string{status.Description})
	return observation{seen.holds && status.State == l.arg(0), fmt.Sprintf("the status is %s: %s", status.State, status.Description)}, err
}
