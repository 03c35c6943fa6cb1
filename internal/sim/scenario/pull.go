package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func pullVerbs() []verb {
	return slices.Concat(sharedVerbs("pr", aPull), sharedVerbs("issue", anIssueOrPull), []verb{
		{
			usage: "pr open [FILE...] [--label NAME] [--labeled-by WHO] [--by WHO] [--draft] [--fork] [--head BRANCH] " +
				"[--base BRANCH] [--at REV] [--title TEXT] [--body TEXT] [--message TEXT] [--delete PATH] [--rename OLD=NEW] [--files N]",
			do: (*story).openPull,
		},
		{usage: "issue open TITLE [TEXT] [--label NAME] [--labeled-by WHO] [--by WHO]", do: (*story).openIssue},
		{usage: "pr merge [--by WHO]", needs: aPull, do: func(s *story, l line) error { return s.Merge(l.by, s.pull(), "merge") }},
		{usage: "pr stacks N", needs: aPull, do: surely(func(s *story, l line) { s.pull().StackPosition = l.count() })},
		{usage: "pr ready [--by WHO]", needs: aPull, do: surely(func(s *story, l line) { s.SetDraft(l.by, s.pull(), false) })},
		{usage: "pr draft [--by WHO]", needs: aPull, do: surely(func(s *story, l line) { s.SetDraft(l.by, s.pull(), true) })},
		{usage: "pr enqueue [--by WHO]", needs: aPull, do: surely(func(s *story, l line) { s.SetQueued(l.by, s.pull(), true) })},
		{usage: "pr dequeue [--by WHO]", needs: aPull, do: surely(func(s *story, l line) { s.SetQueued(l.by, s.pull(), false) })},
		{usage: "pr retarget BRANCH [--by WHO]", needs: aPull, do: func(s *story, l line) error {
			return s.Retarget(l.by, s.pull(), l.arg(0))
		}},
		{usage: "pr request LOGIN... [--by WHO]", needs: aPull, do: func(s *story, l line) error {
			return s.RequestReviews(l.by, s.pull(), l.args())
		}},
		{usage: "pr mergeability known|unknown [--times N]", needs: aPull, do: surely(func(s *story, l line) {
			s.pull().UnknownReads = map[string]int{"known": 0, "unknown": l.number("--times", -1)}[l.arg(0)]
		})},
	})
}

// sharedVerbs are those that pull requests and issues both have.
func sharedVerbs(noun string, needs subject) []verb {
	on := func(usage string, do func(*story, line) error) verb {
		return verb{usage: noun + " " + usage + " [--by WHO]", needs: needs, do: do}
	}
	return []verb{
		{usage: noun + " use N", do: (*story).use},
		on("close", surely(func(s *story, l line) { s.CloseIssue(l.by, s.current) })),
		on("reopen", surely(func(s *story, l line) { s.Reopen(l.by, s.current) })),
		on("lock", surely(func(s *story, l line) { s.SetLocked(l.by, s.current, true) })),
		on("unlock", surely(func(s *story, l line) { s.SetLocked(l.by, s.current, false) })),
		on("edit TEXT", surely(func(s *story, l line) { s.Describe(l.by, s.current, l.arg(0)) })),
		on("retitle TEXT", surely(func(s *story, l line) { s.Retitle(l.by, s.current, l.arg(0)) })),
		on("label NAME", func(s *story, l line) error { return s.AddLabel(l.by, s.current, l.arg(0)) }),
		on("unlabel NAME", func(s *story, l line) error { return s.RemoveLabel(l.by, s.current, l.arg(0)) }),
		{usage: noun + " assign WHO", needs: needs, do: surely(func(s *story, l line) { s.Assign(l.by, s.current, l.by.Account) })},
	}
}

func (s *story) use(l line) error {
	issue := s.IssueByNumber(l.count())
	if issue == nil {
		return fmt.Errorf("there is no #%s", l.arg(0))
	}
	s.current = issue
	return nil
}

func (s *story) openPull(l line) (err error) {
	usual := map[bool]string{false: forge.Author, true: forge.Stranger}[l.has("--fork")]
	if l.by, err = s.As(cmp.Or(l.flag("--by"), usual)); err != nil {
		return err
	}
	proposal := forge.Proposal{
		Title:   cmp.Or(l.flag("--title"), "Improve the widgets"),
		Body:    l.flag("--body"),
		HeadRef: cmp.Or(l.flag("--head"), "feature"),
		BaseRef: cmp.Or(l.flag("--base"), forge.DefaultBranch),
		Draft:   l.has("--draft"),
	}
	if len(s.Pulls()) > 0 && !l.has("--head") {
		proposal.HeadRef = fmt.Sprintf("feature-%d", len(s.Issues)+1)
	}
	head, err := s.proposedHead(l, proposal)
	switch {
	case err != nil:
	case l.has("--fork"):
		proposal.ForkHead = head
	case head != s.Branch(proposal.HeadRef):
		err = s.Push(l.by, proposal.HeadRef, head)
	}
	if err != nil {
		return err
	}
	pull, err := s.OpenPull(l.by, proposal)
	if err != nil {
		return err
	}
	return s.labelNew(l, pull.Issue)
}

// proposedHead is --at, or the branch if it exists, or the base; with a commit on top if the line changes files.
func (s *story) proposedHead(l line, proposal forge.Proposal) (string, error) {
	start := l.flag("--at")
	if start == "" && !l.has("--fork") {
		start = s.Branch(proposal.HeadRef)
	}
	if start != "" && len(l.args()) == 0 && !l.has("--delete") && !l.has("--rename") {
		return s.revision(start)
	}
	return s.commit(l, cmp.Or(start, proposal.BaseRef), l.args())
}

func (s *story) openIssue(l line) error {
	return s.labelNew(l, s.OpenIssue(l.by, l.arg(0), l.arg(1)))
}

func (s *story) labelNew(l line, issue *forge.Issue) error {
	labeler, err := s.As(cmp.Or(l.flag("--labeled-by"), forge.Maintainer))
	if err != nil {
		return err
	}
	for _, name := range l.all("--label") {
		if err := s.AddLabel(labeler, issue, name); err != nil {
			return err
		}
	}
	return nil
}
