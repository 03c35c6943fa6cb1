package reviewer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// Read says what a message from this bot means.
func (b Bot) Read(msg Message) Reading {
	m := parse(msg.Body)
	var r Reading
	switch {
	case msg.Surface == Thread:
		r = b.readThread(m)
	case msg.Surface == Check:
		r.State = b.checkState(msg.Check, m)
	case b.read != nil && (msg.Surface != Description || b.inDescription):
		r = b.read(msg, m)
	}
	if r.State == "" && b.options != nil && msg.Surface != Thread {
		own := r
		if r = b.options.read(msg, m); len(own.Findings) > 0 {
			r.Findings, r.Score, r.Commit = own.Findings, cmp.Or(r.Score, own.Score), cmp.Or(r.Commit, own.Commit)
		}
	}
	if r.State == "" && msg.Surface == Review && msg.Approved && m.isEmpty() {
		r.State = Clean
	}
	// A reply in a thread makes a review too, with a comment and no text.
	if len(r.Findings) > 0 || msg.Threads > 0 && (r.State == Clean || r.State == "" && !m.isEmpty()) {
		r.State = Findings
	}
	if r.Commit == "" && b.commit != nil {
		r.Commit = pull.Commit(b.commit(m))
	}
	r.State = cmp.Or(r.State, Unknown)
	r.Fresh = msg.Surface == Review && !m.has(b.carriesOver)
	r.Commit = cmp.Or(pull.Commit(strings.ToLower(string(r.Commit))), msg.Commit)
	r.Findings = append([]Finding{}, r.Findings...)
	return r
}

func (b Bot) readThread(m markup) Reading {
	finding := newFinding(m)
	if finding.Text == "" || isBotReply(m) {
		return Reading{}
	}
	if b.place != nil {
		finding = finding.at(b.place(m))
	}
	return Reading{Findings: []Finding{finding}}
}

// notRun is looked for in a check's title, since a check can succeed without having reviewed.
var notRun = lazy.Compile(`(?i)\b(?:(?:rate|usage|spend|review)[ -]limit|limit (?:reached|exceeded)|quota|skipped|paused|timed out|` +
	`cancell?ed|review failed|(?:encountered an|internal) error|^error|could(?:n.t| not) run|unable to)`)

func (b Bot) checkState(check CheckRun, m markup) State {
	headline, _, _ := strings.Cut(strings.TrimSpace(cmp.Or(check.Title, check.Summary, m.raw)), "\n")
	switch {
	case check.Running:
		return InProgress
	case notRun.In(headline),
		slices.Contains([]string{"skipped", "cancelled", "timed_out", "stale", "startup_failure", "error"}, check.Conclusion):
		return Unavailable
	case b.readCheck != nil && (check.Name == "" || strings.EqualFold(check.Name, b.check)):
		return b.readCheck(check, parse(check.Title+"\n"+check.Summary+"\n"+m.raw))
	default:
		return ""
	}
}
