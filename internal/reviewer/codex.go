package reviewer

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

var codex = Bot{
	Name:     "codex",
	Title:    "Codex",
	Summon:   Summon{Comment: "@codex review", NeedsPerson: true},
	accounts: apps("chatgpt-codex-connector"),
	read:     readCodex,
}

var (
	codexNotice = lazy.Compile(`(?i)^\W*(?:You have reached your Codex|Codex usage limits? (?:has|have) been reached|To use Codex here|` +
		`Codex (?:Review: )?(?:Something went wrong|could(?:n.t| not)|failed))`)
	codexClean     = lazy.Compile(`(?i)^\W*Codex Review\W+Did(?:n.{1,3}t| not) find any (?:major )?issues`)
	codexReview    = lazy.Compile(`(?i)^\W*(?:💡 Codex Review|Codex (?:Security )?Review\W+Here are some)`)
	codexCommit    = lazy.Compile("(?im)^\\**Reviewed commit:\\** *`?(\x00{7,40}|[0-9a-f]{7,40})")
	codexPermalink = lazy.Compile(`(?m)^https://\S+?/blob/([0-9a-f]{40})/(\S+?)(?:\?\S*)?#L(\d+)\S*\s+(.*!\[P\d Badge\])`)
	codexBadge     = lazy.Compile(`(?m)^\W*(?:<sub>)*!\[P\d Badge\]`)

	codexSummary = lazy.Compile(`(?m)^<!-- codex-pull-request-review-summary -->`)
	codexState   = lazy.Compile(`(?m)^<!-- codex-review-state:v1 (.*?) -->`)
	codexRow     = lazy.Compile("(?m)^\\|[^|\n]*?(Code|Security) Review[^|\n]*\\|[^|\\w\n]*(\\w+)[^|\n]*\\| *(?:`(\x00{7,40})`)?")
)

func readCodex(_ Message, m markup) Reading {
	switch {
	case m.has(codexSummary):
		return readCodexSummary(m)
	case m.has(codexNotice):
		return Reading{State: Unavailable}
	}
	r := Reading{Commit: pull.Commit(m.capture(codexCommit))}
	for _, item := range m.items(codexPermalink) {
		path, err := url.PathUnescape(item.groups[1])
		if err != nil {
			path = item.groups[1]
		}
		r.Findings = append(r.Findings, newFinding(parse(item.groups[3]+item.body.raw)).at(path, item.groups[2]))
		r.Commit = cmp.Or(r.Commit, pull.Commit(item.groups[0]))
	}
	switch {
	case m.has(codexBadge):
		r.Findings = orWhole(r.Findings, m)
	case m.has(codexClean):
		r.State = Clean
	case m.has(codexReview):
		r.State = Findings
	}
	return r
}

// codexRun is one kind of review, in the summary's hidden state or in its table.
type codexRun struct {
	Commit     pull.Commit `json:"commit_sha"`
	Status     string      `json:"status"`
	Any        *bool       `json:"has_any_findings"`
	Unresolved bool        `json:"has_unresolved_findings"`
}

func readCodexSummary(m markup) Reading {
	var runs struct {
		Code     codexRun `json:"code_review"`
		Security codexRun `json:"security_review"`
	}
	if err := json.Unmarshal([]byte(m.capture(codexState)), &runs); err != nil {
		runs.Code, runs.Security = codexRun{}, codexRun{}
	}
	for _, row := range m.items(codexRow) {
		run := &runs.Code
		if row.groups[0] == "Security" {
			run = &runs.Security
		}
		run.Status = cmp.Or(run.Status, strings.ToLower(row.groups[1]))
		run.Commit = cmp.Or(run.Commit, pull.Commit(row.groups[2]))
	}

	r := Reading{State: runs.Code.state(), Commit: cmp.Or(runs.Code.Commit, runs.Security.Commit)}
	// The security review, which may be of another commit, can only make it worse.
	if security := runs.Security.state(); (r.State == Clean || r.State == "") && (security == Findings || security == InProgress) {
		r.State = security
	}
	return r
}

// state is empty for a run that is merely completed, which does not make it clean.
func (r codexRun) state() State {
	switch {
	case r.Status == "running" || r.Status == "queued" || r.Status == "pending" || r.Status == "in_progress":
		return InProgress
	case r.Status == "failed" || r.Status == "cancelled" || r.Status == "skipped":
		return Unavailable
	case r.Unresolved:
		return Findings
	case r.Status == "completed" && r.Any != nil && !*r.Any:
		return Clean
	default:
		return ""
	}
}
