package reviewer

import (
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var greptile = Bot{
	Name:      "greptile",
	Title:     "Greptile",
	Summon:    Summon{Comment: "@greptileai review"},
	accounts:  apps("greptile-apps"),
	check:     "Greptile Review",
	read:      readGreptile,
	readCheck: readGreptileCheck,

	inDescription: true,
}

var (
	greptileBlockStart = lazy.Compile(`(?m)^<!-- greptile_comment -->`)
	greptileBlockEnd   = lazy.Compile(`(?m)^<!-- /greptile_comment -->`)
	greptileNotice     = lazy.Compile(`(?i)^\W*(?:greptile-status -->|Greptile encountered an error|Skipped:|Too many files changed|No reviewable files|` +
		`(?:Your|The) (?:free )?trial has (?:ended|expired))`)
	greptileScore = lazy.Compile(`(?im)<!-- greptile_confidence_score: *([0-5]) *-->|^(?:[#* ]*|.*>\s*)Confidence Score[*:\s]+([0-5]) ?/ ?5\b`)
	greptileCount = lazy.Compile(`(?im)^(?:<sub>|[_*]*)\d+ files? reviewed, (\d+|no) comments?`)
	// The link's text is the commit's subject, so its target is the last on the line.
	greptileCommit = lazy.Compile(`(?im)^.*Last reviewed commit:(?:.*/commit/| *)([0-9a-f]{7,40})\b`)
	// A summary lists the open threads by their badges, and offers to fix them all.
	greptileListed = lazy.Compile(`(?im)<img[^>]* alt="(?:P[0-3]|Fix All[^"]*)"|<summary>[^\n]*(?:Fix All|Fix with agent prompt)`)

	greptileSection = lazy.Compile(`(?i)(?:Additional Comments|Comments Outside Diff) \([1-9]\d*\)`)
	greptileOutside = lazy.Compile(`(?m)^<!-- greptile_(?:outside_diff|failed_comments) -->`)
	greptileEnd     = lazy.Compile(`(?m)^<!-- /greptile_`)
	greptileItem    = lazy.Compile("(?m)^(?:\\d+\\. )?`(\x00+)`, lines? (\\d+).*\n")
	greptileBadged  = lazy.Compile(`(?m)^(?:[-*]|\d+\.) (.*<img[^>]* alt="P[0-3]".*)`)
	listIndent      = lazy.Compile(`(?m)^ {1,3}`)
)

func readGreptile(msg Message, m markup) Reading {
	if msg.Surface == Description {
		m = m.after(greptileBlockStart).before(greptileBlockEnd)
	}
	if m.has(greptileNotice) {
		return Reading{State: Unavailable}
	}
	r := Reading{Score: lowestScore(m, greptileScore), Commit: pull.Commit(m.capture(greptileCommit))}
	for _, section := range m.foldsTitled(greptileSection) {
		r.Findings = append(r.Findings, orWhole(greptileFindings(section.body), section.body)...)
	}
	if outside := m.after(greptileOutside).before(greptileEnd); len(r.Findings) == 0 {
		r.Findings = orWhole(greptileFindings(outside), outside)
	}
	comments, hasCount := m.count(greptileCount)
	switch {
	case r.Score == nil && !hasCount:
	case r.Score != nil && *r.Score < fullMarks, m.has(greptileListed):
		r.State = Findings
	default:
		r.State = counted(comments)
	}
	return r
}

func greptileFindings(m markup) []Finding {
	var findings []Finding
	for _, item := range m.items(greptileItem) {
		body := parse(listIndent().ReplaceAllString(item.body.raw, ""))
		findings = append(findings, newFinding(body).at(item.groups[0], item.groups[1]))
	}
	if len(findings) > 0 {
		return findings
	}
	for _, item := range m.items(greptileBadged) {
		findings = append(findings, newFinding(parse(item.groups[0]+item.body.raw)).atPlaceIn(item.groups[0]))
	}
	return findings
}

var greptileAdded = lazy.Compile(`(?i)\d+ files? reviewed, (\d+|no) comments?`)

// readGreptileCheck goes by the count, since the check succeeds whatever was found.
func readGreptileCheck(check CheckRun, m markup) State {
	if n, found := m.count(greptileAdded); found && (n > 0 || check.Conclusion == "success") {
		return counted(n)
	}
	return ""
}
