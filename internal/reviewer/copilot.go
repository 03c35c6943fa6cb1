package reviewer

import "github.com/org/pr-autopilot/internal/text/lazy"

var copilot = Bot{
	Name:  "copilot",
	Title: "Copilot",
	// A request to plain "Copilot" is accepted and does nothing.
	Summon:   Summon{RequestLogin: "copilot-pull-request-reviewer[bot]", NeedsPerson: true},
	accounts: apps("copilot-pull-request-reviewer", "Copilot"),
	check:    "copilot-pull-request-reviewer",
	read:     readCopilot,

	carriesOver: copilotOpen,
}

// copilotAgent is the coding agent, asked only to review.
var copilotAgent = Bot{
	Name:  "copilot-agent",
	Title: "Copilot agent",
	Summon: Summon{
		Comment:     "@copilot Review this pull request without changing it. List each problem with its file and line, and end with the line `Readiness: X/5`, where 5 means ready to merge.",
		NeedsPerson: true,
	},
	alias:    "copilot-swe-agent",
	accounts: apps("copilot-swe-agent"),
	read:     readCopilotAgent,
}

var (
	copilotReadiness = promptedScore("Readiness")

	copilotNotice  = lazy.Compile(`(?i)^\W*Copilot (?:was unable|wasn.{1,3}t able|encountered an error|could(?:n.t| not)|is unable|failed|has reached)`)
	copilotVerdict = lazy.Compile(`(?m)^#+ *(🟢|🟡|🔵|🔴)`)
	copilotOpen    = lazy.Compile(`(?im)(?:^|<summary>)(?:<strong>|[#* ])*(?:Open \((\d+)\)|(\d+|no) open (?:finding|issue))`)
	copilotCounts  = []lazy.Regexp{
		lazy.Compile(`(?im)^Copilot reviewed .* generated (\d+|no) (?:new )?comments?`),
		lazy.Compile(`(?im)^[-* ]*Comments generated:[* ]*(\d+|none)`),
		lazy.Compile(`(?im)^[-* ]*Findings:[* ]*(\d+|none)`),
		copilotOpen,
	}

	copilotResolved = lazy.Compile(`(?i)^(?:<strong>|\W|\d)*resolved (?:since|\()`)
	copilotSection  = lazy.Compile(`(?i)(?:Comments suppressed[\w ]*|Suppressed comments?|Previously missed) \([1-9]\d*\)`)
	copilotHeading  = lazy.Compile(`(?im)(?:^[#*]|<summary>)(?:<strong>|[#* ])*(?:Comments suppressed[\w ]*|Suppressed comments?|Previously missed) \([1-9]\d*\).*`)
	copilotItem     = lazy.Compile(`(?m)^\*\*([^*\n]+):(\d+)\*\*\s*(?:\* )?`)
	copilotItemEnd  = lazy.Compile(`(?m)^(?:</details>|#+ |\*\*Previously missed|- \*\*Files reviewed)`)
)

func readCopilot(msg Message, m markup) Reading {
	// REST calls the coding agent "Copilot" too, and only that one writes comments.
	if msg.Surface != Review {
		return readCopilotAgent(msg, m)
	}
	if m.has(copilotNotice) {
		return Reading{State: Unavailable}
	}
	m = m.withoutFolds(m.foldsTitled(copilotResolved))
	total, hasCount := 0, false
	for _, p := range copilotCounts {
		n, found := m.count(p)
		total, hasCount = total+n, hasCount || found
	}
	r := Reading{Findings: copilotFindings(m)}
	switch verdict := m.capture(copilotVerdict); {
	case total > 0, verdict == "🟡", verdict == "🔴":
		r.State = Findings
	case verdict == "🔵":
		// With nothing found, this asks for a person's look, which is no verdict.
	case verdict == "🟢", hasCount:
		r.State = Clean
	}
	return r
}

// copilotFindings reads what Copilot held back from threads, even under a green heading.
func copilotFindings(m markup) []Finding {
	heldBack := m.after(copilotHeading)
	var findings []Finding
	for _, item := range heldBack.items(copilotItem) {
		findings = append(findings, newFinding(item.body.before(copilotItemEnd)).at(item.groups[0], item.groups[1]))
	}
	for _, section := range m.foldsTitled(copilotSection) {
		for _, f := range section.body.folds() {
			if !f.body.has(copilotItem) {
				findings = append(findings, newFinding(parse(f.title.raw+"\n"+f.body.raw)).atPlaceIn(f.body.raw))
			}
		}
	}
	return orWhole(findings, heldBack)
}

func readCopilotAgent(_ Message, m markup) Reading {
	// It starts by quoting the request.
	m = m.without(quotedLines)
	return scored(m, lowestScore(m, copilotReadiness), fullMarks)
}
