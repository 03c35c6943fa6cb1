package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func talkVerbs() []verb {
	return []verb{
		{
			usage: "review WHO [TEXT...] [--body TEXT] [--approve] [--request-changes] [--commit REV] [--times N]",
			needs: aPull, do: (*story).review,
		},
		{usage: "dismiss WHO REVIEWER", needs: aPull, do: (*story).dismiss},
		{usage: "reply WHO PLACE TEXT", needs: aPull, do: (*story).reply},
		{usage: "resolve WHO PLACE", needs: aPull, do: func(s *story, l line) error { return s.resolve(l, true) }},
		{usage: "unresolve WHO PLACE", needs: aPull, do: func(s *story, l line) error { return s.resolve(l, false) }},
		{usage: "comment WHO TEXT [--times N]", needs: anIssueOrPull, do: (*story).comment},
		{usage: "edit WHO WHICH TEXT [--replace PATTERN]", needs: anIssueOrPull, do: onComment((*story).edit)},
		{usage: "delete WHO WHICH", needs: anIssueOrPull, do: onComment(func(s *story, l line, c *forge.Comment) error {
			return s.DeleteComment(l.by, c)
		})},
		{usage: "hide WHO WHICH", needs: anIssueOrPull, do: onComment(func(s *story, l line, c *forge.Comment) error {
			return s.Minimize(l.by, &c.Post)
		})},
		{usage: "react WHO " + emoji + " [WHICH]", needs: anIssueOrPull, do: (*story).react},
	}
}

const emoji = "+1|-1|laugh|hooray|confused|heart|rocket|eyes"

// review takes pairs of a place and a text. A last text with no place is the body.
func (s *story) review(l line) error {
	commit, err := s.revision(cmp.Or(l.flag("--commit"), "head"))
	if err != nil {
		return err
	}
	review := forge.Submission{Verdict: forge.Commented, Commit: commit, Body: l.flag("--body")}
	switch {
	case l.has("--approve"):
		review.Verdict = forge.Approved
	case l.has("--request-changes"):
		review.Verdict = forge.ChangesRequested
	}
	texts := l.args()[1:]
	for ; len(texts) > 1; texts = texts[2:] {
		path, number, err := place(texts[0])
		if err != nil {
			return err
		}
		for _, body := range copies(l, texts[1]) {
			review.Notes = append(review.Notes, forge.Note{Path: path, Line: number, Body: body})
		}
	}
	if len(texts) == 1 {
		review.Body = texts[0]
	}
	return s.Submit(l.by, s.pull(), review)
}

// copies returns text as often as --times says, with {n} counting from 1.
func copies(l line, text string) []string {
	texts := make([]string, l.number("--times", 1))
	for i := range texts {
		texts[i] = strings.ReplaceAll(text, "{n}", strconv.Itoa(i+1))
	}
	return texts
}

func (s *story) dismiss(l line) error {
	review := forge.Last(s.pull().Opinions(), func(r *forge.Review) bool { return r.Author.Login == l.arg(1) })
	if review == nil {
		return fmt.Errorf("%s has neither approved nor requested changes", l.arg(1))
	}
	s.Dismiss(l.by, review)
	return nil
}

// threads returns those that were started at a place, or all of them for "all". There has to be one.
func (s *story) threads(at string) ([]*forge.Thread, error) {
	threads := forge.Filter(s.pull().Threads, func(t *forge.Thread) bool { return at == "all" || t.Place() == at })
	if len(threads) == 0 {
		return nil, fmt.Errorf("no thread was started at %s", at)
	}
	return threads, nil
}

func (s *story) reply(l line) error {
	threads, err := s.threads(l.arg(1))
	if err == nil {
		_, err = s.Reply(l.by, threads[len(threads)-1], l.arg(2))
	}
	return err
}

func (s *story) resolve(l line, resolved bool) error {
	threads, err := s.threads(l.arg(1))
	for _, thread := range threads {
		err = errors.Join(err, s.SetResolved(l.by, thread, resolved))
	}
	return err
}

func (s *story) comment(l line) error {
	for _, body := range copies(l, l.arg(1)) {
		if _, err := s.AddComment(l.by, s.current, body); err != nil {
			return err
		}
	}
	return nil
}

func isStateComment(c *forge.Comment) bool {
	return c.ByClient && strings.HasPrefix(c.Body, forge.StateMarker)
}

// which returns the state comment for "state", the latest comment for "last", and else the latest one by a login.
func (s *story) which(name string) (*forge.Comment, error) {
	comment := forge.Last(s.current.Comments, func(c *forge.Comment) bool {
		return name == "last" || c.Author.Login == name || name == "state" && isStateComment(c)
	})
	if comment == nil {
		return nil, fmt.Errorf("no comment is %q; use state, last, or the login of someone who has commented", name)
	}
	return comment, nil
}

// onComment adapts a verb whose second argument says which comment.
func onComment(do func(*story, line, *forge.Comment) error) func(*story, line) error {
	return func(s *story, l line) error {
		comment, err := s.which(l.arg(1))
		if err != nil {
			return err
		}
		return do(s, l, comment)
	}
}

func (s *story) edit(l line, c *forge.Comment) error {
	if !l.has("--replace") {
		return s.EditComment(l.by, c, l.arg(2))
	}
	pattern, err := regexp.Compile(l.flag("--replace"))
	if err != nil {
		return err
	}
	if !pattern.MatchString(c.Body) {
		return fmt.Errorf("nothing in the comment matches %q:\n%s", pattern, c.Body)
	}
	return s.EditComment(l.by, c, pattern.ReplaceAllLiteralString(c.Body, l.arg(2)))
}

func (s *story) react(l line) error {
	post := &s.current.Post
	if l.arg(2) != "" {
		comment, err := s.which(l.arg(2))
		if err != nil {
			return err
		}
		post = &comment.Post
	}
	_, err := s.React(l.by, post, forge.ReactionContents[l.arg(1)])
	return err
}
