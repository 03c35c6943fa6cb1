package reviewer

import (
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// severityLabels are the ways in which bots label a finding, the most exact
// first. Each is tied to its place, since a finding's prose may use any word.
var severityLabels = []lazy.Regexp{
	lazy.Compile(`(?i)^[^\n]*?(?:_|<em>|\*)(?:🔴|🟠|🟡|🔵) (critical|major|minor|trivial)`),
	lazy.Compile(`(?i)^[^\n]*?(?:alt="|!\[)(?:security-)?(P[0-3]|critical|high|medium|low|action required|(?:remediation|review) recommended|` +
		`advisory|optional|informational)\b`),
	lazy.Compile(`(?im)^(?:<!-- )?\*\*(critical|high|medium|low) severity\*\*`),
	lazy.Compile(`(?i)^[^\w\n]*(logic|syntax|style|nit|nitpick|suggestion|question|praise|issue \((?:complexity|code-quality|typo)\))(?: \([\w -]+\))?(?:\*\*)?[:\]]`),
	lazy.Compile(`(?i)^_[^\w\n]*(nitpick|refactor suggestion|verification agent)`),
	lazy.Compile(`^(?:\*\*)?(🔴|🟡|🟣)`),
}

func severity(m markup, fallback pull.Severity) pull.Severity {
	m = m.without(leadingNothing)
	for _, label := range severityLabels {
		switch strings.ToLower(m.capture(label)) {
		case "":
			continue
		case "minor", "medium", "p2", "remediation recommended", "review recommended", "suggestion", "question",
			"refactor suggestion", "verification agent", "issue (complexity)", "issue (code-quality)":
			return pull.Medium
		case "trivial", "low", "p3", "advisory", "optional", "informational", "style", "nit", "nitpick", "praise",
			"issue (typo)", "🟡", "🟣":
			return pull.Low
		default:
			return pull.High
		}
	}
	return fallback
}
