package reviewer

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// claude is two products under one login: the hosted Code Review, which writes
// reviews and a check, and claude-code-action, which writes comments.
var claude = Bot{
	Name:      "claude",
	Title:     "Claude",
	Summon:    Summon{Comment: "@claude review", NeedsPerson: true},
	accounts:  apps("claude"),
	check:     "Claude Code Review",
	read:      readClaude,
	readCheck: readClaudeCheck,

	carriesOver: claudeOpenItems,
}

var (
	claudeWorking = lazy.Compile(`(?i)^\W*Claude(?: Code)? is (?:working|reviewing)`)
	claudeNotice  = lazy.Compile(`(?i)^\W*(?:Claude Code Review\W+)?(?:Claude encountered an error|Code review (?:was )?(?:skipped|failed|timed out|encountered)|` +
		`This repository is configured for manual)`)
	claudeFinished = lazy.Compile(`(?i)^\W*Claude finished .*`)
	claudeTook     = lazy.Compile(`^\W*Claude finished .* in (\d[\dhms ]*)`)
	// While it works, the action's comment is a list of tasks under a spinner.
	claudeSpinner = lazy.Compile(`(?m)<img [^>]*width="14px"[\s\S]*^- \[ \] `)

	claudeOpenItems  = lazy.Compile(`<!-- bughunter:open-items:v1 count=[1-9]|(?im)^\W*Still open from earlier`)
	claudeAdditional = lazy.Compile(`(?im)^(?:<summary>|<strong>|<b>|[#* ])*Additional findings.*`)
	claudeItem       = lazy.Compile(`(?m)^(?:[-*] |\d+\. )?((?:\*\*)?(?:🔴|🟡|🟣))`)
	claudeNoPush     = lazy.Compile(`(?i)\bNothing in this review needs a push\b`)
	claudeDefers     = lazy.Compile(`(?i)\bhuman (?:\w+ )?(?:review|look|eyes|sign-off|should)`)

	claudeIsReview = lazy.Compile(`(?im)^(?:#+ |\*\*).*\breview\b`)
	claudeProblems = lazy.Compile(`(?im)^#+ *(?:\d+\. )?\**(?:🔴|🟠|🟡|🚨|⚠|❌|🐛)|` +
		`^#+ [^a-z\n]*(?:(?:potential|critical|minor|major|blocking|security) )?(?:issues|bugs|problems|concerns|must fix|recommendations|` +
		`suggestions|areas for improvement)\b|` +
		`^\W*Found [1-9]\d* (?:issues?|bugs?)`)
	claudeNoIssues = lazy.Compile(`(?im)^[^\w>\n]*(?:No (?:issues|bugs|problems) (?:were )?found|LGTM|(?:Findings|Issues)\W+None)\b`)
	claudeHeading  = lazy.Compile(`(?m)^#+ (.*)|^---+$`)
	claudeOverall  = lazy.Compile(`(?i)review|verdict|summary|conclusion|result|overall|assessment|recommendation|findings|issues|LGTM|no (?:bugs|problems)`)
	claudeObjects  = lazy.Compile(`(?im)\brequest(?:ing)? changes\b|(?:^|[:.*]) *changes (?:requested|required)\b|\bmust be fixed\b`)

	claudeTally = lazy.Compile(`bughunter-severity: *(\{[^}]*\})[\s\->]*$`)
)

func readClaude(msg Message, m markup) Reading {
	switch {
	case m.has(claudeNotice):
		return Reading{State: Unavailable}
	case m.has(claudeWorking), m.has(claudeSpinner) && !m.has(claudeFinished):
		return Reading{State: InProgress}
	case msg.Surface == Review:
		return readClaudeReview(m)
	default:
		r := readClaudeProse(m.without(claudeFinished))
		r.Took, _ = time.ParseDuration(strings.ReplaceAll(m.capture(claudeTook), " ", "")) // it may not say
		return r
	}
}

func readClaudeReview(m markup) Reading {
	additional := m.withoutFolds(m.foldsTitled(noisyFold)).after(claudeAdditional)
	var r Reading
	for _, item := range additional.items(claudeItem) {
		r.Findings = append(r.Findings, newFinding(parse(item.groups[0]+item.body.raw)).atPlaceIn(item.body.raw))
	}
	r.Findings = orWhole(r.Findings, additional)

	switch prose := m.unfolded(); {
	case m.has(claudeOpenItems), prose.has(claudeItem):
		r.State = Findings
	case len(r.Findings) == 0 && prose.has(claudeProblems):
		return readClaudeProse(m)
	case soundsClean(prose), prose.has(claudeNoPush):
		if !prose.has(claudeDefers) {
			r.State = Clean
		}
	case prose.has(saysSomethingFound):
		r.State = Findings
	}
	return r
}

// readClaudeProse reads the action's text, which has no set form or language.
// A review with a heading that announces problems is one finding.
func readClaudeProse(m markup) Reading {
	switch {
	case !m.has(claudeIsReview):
		return Reading{}
	case m.has(claudeProblems):
		return Reading{Findings: []Finding{{Severity: pull.High, Text: tidy(m)}}}
	case clearsTheWhole(m) && !m.has(saysSomethingFound) && !m.has(claudeObjects):
		return Reading{State: Clean}
	default:
		return Reading{}
	}
}

// clearsTheWhole reports whether "no issues" is said of the change, and not under one topic's heading.
func clearsTheWhole(m markup) bool {
	return m.before(claudeHeading).has(claudeNoIssues) || slices.ContainsFunc(m.items(claudeHeading), func(section item) bool {
		heading := section.groups[0]
		if heading == "" { // a rule across the page ends the last topic
			return section.body.has(claudeNoIssues)
		}
		return claudeOverall.In(heading) && (claudeNoIssues.In(heading) || section.body.has(claudeNoIssues))
	})
}

// readClaudeCheck goes by the tally that ends the text, since the check is always neutral.
func readClaudeCheck(_ CheckRun, m markup) State {
	var tally map[string]int
	if err := json.Unmarshal([]byte(m.capture(claudeTally)), &tally); err != nil || len(tally) == 0 {
		return ""
	}
	total := 0
	for _, n := range tally {
		total += n
	}
	return counted(total)
}
