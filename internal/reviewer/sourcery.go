package reviewer

import "github.com/org/pr-autopilot/internal/text/lazy"

var sourcery = Bot{
	Name:     "sourcery",
	Title:    "Sourcery",
	Summon:   Summon{Comment: "@sourcery-ai review"},
	accounts: apps("sourcery-ai"),
	check:    "Sourcery review",
	read:     readSourcery,
}

var (
	sourceryNotice   = lazy.Compile(`(?i)^\W*Sorry\b|^\W*Hi @\S+\W+Your private repo does not have access`)
	sourceryGreeting = lazy.Compile(`(?i)^\s*(?:Hey\b.*?- I.{1,3}ve |New security issues found)`)
	sourceryFound    = lazy.Compile(`(?i)^.*(?:found|feedback)`)
	sourceryClean    = lazy.Compile(`(?i)^.*they look great`)
	// The bullets under these labels have threads of their own.
	sourceryInline = lazy.Compile(`(?im)^\*\*(?:Blocking|Security) issues?\W*\n(?:\s*- .*\n?)+`)
	sourceryFooter = lazy.Compile(`(?m)^(?:\*\*\*|<sub>)\s*$`)
	bullet         = lazy.Compile(`(?m)^- `)
)

func readSourcery(_ Message, m markup) Reading {
	prose := m.unfolded().before(sourceryFooter)
	switch {
	case prose.has(sourceryNotice):
		return Reading{State: Unavailable}
	case !prose.has(sourceryGreeting):
		return Reading{}
	}
	prose = prose.without(leadingNothing)
	var r Reading
	for _, item := range prose.without(sourceryInline).items(bullet) {
		r.Findings = append(r.Findings, newFinding(item.body))
	}
	// It can say that changes look great, and go on to list comments on them.
	switch {
	case prose.has(sourceryFound), m.contains("Prompt for AI Agents"):
		r.State = Findings
	case prose.has(sourceryClean):
		r.State = Clean
	}
	return r
}
