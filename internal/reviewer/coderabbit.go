package reviewer

import (
	"cmp"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var codeRabbit = Bot{
	Name:      "coderabbit",
	Title:     "CodeRabbit",
	Summon:    Summon{Comment: "@coderabbitai review", NeedsPerson: true},
	Automatic: true,
	accounts:  apps("coderabbitai"),
	check:     "CodeRabbit",
	read:      readCodeRabbit,
}

var (
	rabbitStatus  = lazy.Compile(`(?im)^<!-- This is an auto-generated comment: (review in progress|rate limited|skip review|review paused|failure) by coderabbit\.ai`)
	rabbitReply   = lazy.Compile(`(?im)^<!-- This is an auto-generated reply by CodeRabbit`)
	rabbitRefusal = lazy.Compile(`(?im)^\W*Review (?:rate limited|limit reached|skipped|failed)\b`)
	// The walkthrough retells the pull request, so nothing in it is a verdict.
	rabbitWalkthrough = lazy.Compile(`(?s)<!-- walkthrough_start -->.*?(?:<!-- walkthrough_end -->|$)`)
	rabbitRecentStart = lazy.Compile(`(?m)^<!-- recent_review_start -->`)
	rabbitRecentEnd   = lazy.Compile(`(?m)^<!-- recent_review_end -->`)
	rabbitCount       = lazy.Compile(`(?im)^[* ]*(?:Actionable comments posted: *(\d+)|(No) actionable comments were generated)`)
	rabbitRange       = lazy.Compile(`(?im)^Reviewing files that changed .*between \w+ and ([0-9a-f]{7,40})\b`)
	rabbitAssessed    = lazy.Compile(`<!-- (?:change_assessment_commit:|final_review_risk_coverage:[^>]*"coveredCommitId":) *"([0-9a-f]{7,40})"`)

	rabbitSection = lazy.Compile(`(?i)(?:(?:outside diff|nitpick|duplicate|critical|major|minor|trivial|other)[\w ]* comments?|` +
		`comments failed to post)[^(]*\([1-9]\d*\)`)
	rabbitFile  = lazy.Compile(`^\s*(\S.*?)(?:-\d+-\d+)? \(\d+\)\s*$`)
	rabbitLines = lazy.Compile("(?m)^(?:Line range hint +)?`(\x00+)`: *|^(\\d+)(?:-\\d+)?: *")
)

func readCodeRabbit(_ Message, m markup) Reading {
	if m.has(rabbitReply) {
		if m.has(rabbitRefusal) {
			return Reading{State: Unavailable}
		}
		return Reading{}
	}
	// These notices name a range of commits too, which has not been reviewed.
	if status := m.capture(rabbitStatus); strings.EqualFold(status, "review in progress") {
		return Reading{State: InProgress}
	} else if status != "" {
		return Reading{State: Unavailable, CleanOn: rabbitCleanOn(m)}
	}

	review := m.without(rabbitWalkthrough)
	var r Reading
	for _, section := range review.foldsTitled(rabbitSection) {
		r.Findings = append(r.Findings, rabbitFindings(section)...)
	}
	if n, found := review.unfolded().count(rabbitCount); found {
		r.State = counted(n)
	}
	if r.State != "" || len(r.Findings) > 0 {
		r.Commit = pull.Commit(cmp.Or(review.capture(rabbitRange), m.capture(rabbitAssessed)))
	}
	return r
}

// rabbitCleanOn reads beneath a notice, which stays up although a review was asked for and done.
func rabbitCleanOn(m markup) pull.Commit {
	recent := m.after(rabbitRecentStart).before(rabbitRecentEnd)
	if n, found := recent.count(rabbitCount); !found || n > 0 || recent.has(rabbitStatus) {
		return ""
	}
	return pull.Commit(recent.capture(rabbitRange))
}

// rabbitFindings reads a section, which holds a fold for each file, which
// holds an item for each range of lines.
func rabbitFindings(section fold) []Finding {
	fallback := pull.High
	switch title := strings.ToLower(section.title.raw); {
	case strings.Contains(title, "nitpick") && !strings.Contains(title, "outside"), strings.Contains(title, "trivial"):
		fallback = pull.Low
	case strings.Contains(title, "minor"):
		fallback = pull.Medium
	}

	body := section.body.unquoted()
	var findings []Finding
	for _, file := range body.folds() {
		path := file.title.capture(rabbitFile)
		items := file.body.items(rabbitLines)
		for _, item := range items {
			line, _, _ := strings.Cut(item.groups[0]+item.groups[1], "-")
			findings = append(findings, Finding{Severity: severity(item.body, fallback), Text: tidy(item.body)}.at(path, line))
		}
		if whole := parse(file.title.raw + "\n" + file.body.raw); len(items) == 0 && !file.title.has(noisyFold) {
			finding := Finding{Path: path, Severity: severity(whole, fallback), Text: tidy(whole)}
			findings = append(findings, finding.atPlaceIn(file.title.raw))
		}
	}
	return orWhole(findings, body)
}
