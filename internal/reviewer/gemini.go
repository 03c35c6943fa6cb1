package reviewer

import "github.com/org/pr-autopilot/internal/text/lazy"

var gemini = Bot{
	Name:     "gemini",
	Title:    "Gemini Code Assist",
	Summon:   Summon{Comment: "/gemini review"},
	accounts: apps("gemini-code-assist"),
	read:     readGemini,
}

var (
	geminiBanner = lazy.Compile(`(?m)^> \[!\w+\].*(?:\n>.*)*`)
	geminiNotice = lazy.Compile(`(?i)quota limit|daily quota|unable to generate a (?:review|summary)|encountered an error|has been sunset|has (?:officially )?ceased`)
	geminiReview = lazy.Compile(`(?im)^#+ Code Review\b`)
	geminiOther  = lazy.Compile(`(?im)^#+ Summary of Changes\b`)
)

func readGemini(msg Message, m markup) Reading {
	prose := m.unfolded().without(geminiBanner)
	switch {
	// The summary says "currently reviewing" for ever.
	case prose.has(geminiOther):
		return Reading{}
	case (msg.Surface == Review || prose.has(geminiReview)) && soundsClean(prose):
		return Reading{State: Clean}
	case prose.has(geminiReview), msg.Surface == Review && prose.has(saysSomethingFound):
		return Reading{State: Findings}
	// A banner may stand over anything else that it writes, so it counts only alone.
	case prose.isEmpty() && m.has(geminiNotice), prose.has(geminiNotice) && len(prose.raw) < longestNotice:
		return Reading{State: Unavailable}
	default:
		return Reading{}
	}
}
