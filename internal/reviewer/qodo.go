package reviewer

import (
	"strconv"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var qodo = Bot{
	Name:     "qodo",
	Title:    "Qodo",
	Summon:   Summon{Comment: "/review"},
	accounts: apps("qodo-code-review"),
	read:     readQodo,
}

var (
	qodoNotice  = lazy.Compile(`(?i)^\W*(?:h\d>\W*)?(?:Qodo (?:\w+ )?reviews are paused|You.{1,6} reached your .*(?:quota|limit)|Failed to generate)`)
	qodoReview  = lazy.Compile(`(?i)^\W*(?:h\d>\W*)?Code Review by Qodo`)
	qodoWorking = lazy.Compile(`(?i)Check back in a few minutes|is analy[sz]ing this pull request`)
	qodoFailed  = lazy.Compile(`(?i)Sorry, something went wrong|reviews are paused`)
	qodoCount   = lazy.Compile(`<code>[^<\n]*\((\d+)\)</code>`)
	qodoClean   = lazy.Compile(`(?im)^(?:<h\d>|#+ )?Great, no issues found`)
	qodoCommit  = lazy.Compile(`(?im)(?:^<!-- *|updated until commit\W+)https://\S+/commit/([0-9a-f]{7,40})|^Latest suggestions up to ([0-9a-f]{7,40})`)
	qodoHistory = lazy.Compile(`(?i)Previous (?:review results|suggestions)`)

	qodoGroup    = lazy.Compile(`(?im)^(<img [^>]*alt="(?:Action required|(?:Remediation|Review) recommended|Advisory[^"]*|Optional|Informational)"[^>]*>)`)
	qodoOpenItem = lazy.Compile(`^\s*\d+\.`)
	qodoSettled  = lazy.Compile(`(?i)<s>|~~|\b(?:Resolved|Dismissed)</code>`)
	qodoPlace    = lazy.Compile(`<code>\[([^\n]+?)\[R?(\d+)[-R\d]*\]\]\(`)

	qodoGuide       = lazy.Compile(`(?i)^\W*(?:h\d>\W*)?PR (?:Reviewer Guide|Code Suggestions)`)
	qodoGuideClean  = lazy.Compile(`(?i)No major issues detected|No code suggestions found`)
	qodoGuideIssues = lazy.Compile(`(?i)Recommended focus areas|Key issues to review|<strong>Security concerns|Suggestion importance|` +
		`Explore these optional code suggestions`)
)

func readQodo(_ Message, m markup) Reading {
	m = m.before(qodoHistory)
	top := m.unfolded()
	r := Reading{Commit: pull.Commit(m.capture(qodoCommit))}
	counts := top.items(qodoCount)
	switch {
	case top.has(qodoGuide) && m.has(qodoGuideIssues):
		r.Findings = []Finding{{Severity: pull.High, Text: tidy(m)}}
	case top.has(qodoGuide) && top.has(qodoGuideClean):
		r.State = Clean
	case top.has(qodoNotice), top.has(qodoReview) && top.has(qodoFailed):
		return Reading{State: Unavailable}
	case !top.has(qodoReview):
		return Reading{}
	case top.has(qodoWorking):
		return Reading{State: InProgress}
	case len(counts) > 0 || top.has(qodoClean):
		total := 0
		for _, count := range counts {
			n, _ := strconv.Atoi(count.groups[0]) // too long a number reads as the largest
			total = max(total, n)
		}
		r.State, r.Findings = counted(total), qodoFindings(m)
	}
	return r
}

// qodoFindings leaves out those marked "Action required", which have threads.
func qodoFindings(m markup) []Finding {
	var findings []Finding
	for _, group := range m.items(qodoGroup) {
		level := severity(parse(group.groups[0]), pull.High)
		for _, f := range group.body.foldsTitled(qodoOpenItem) {
			if level == pull.High || f.title.has(qodoSettled) {
				continue
			}
			finding := Finding{Severity: level, Text: tidy(parse(f.title.raw + "\n" + quoteMark().ReplaceAllString(f.body.raw, "")))}
			if places := f.body.items(qodoPlace); len(places) > 0 {
				finding = finding.at(places[0].groups[0], places[0].groups[1])
			}
			findings = append(findings, finding)
		}
	}
	return findings
}
