package reviewer

import (
	"cmp"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var cursor = Bot{
	Name:      "cursor",
	Title:     "Cursor Bugbot",
	Summon:    Summon{Comment: "bugbot run", NeedsPerson: true},
	Automatic: true,
	alias:     "bugbot",
	accounts:  apps("cursor"),
	check:     "Cursor Bugbot",
	read:      readCursor,
	readCheck: readCursorCheck,
	place:     cursorPlace,
	commit:    func(m markup) string { return cmp.Or(m.capture(cursorCommit), m.capture(cursorPermalink)) },

	carriesOver: cursorOpen,
}

var (
	cursorNotice = lazy.Compile(`(?i)^\W*(?:h\d>\W*)?(?:Skipping Bugbot|(?:Cursor )?Bugbot (?:could(?:n.t| not)|failed|encountered|` +
		`is (?:paused|disabled)|was (?:skipped|unable)|(?:free )?trial (?:has )?(?:expired|ended)))`)
	cursorCount = lazy.Compile(`(?im)^[^\w>\n]*(?:h\d>\W*)?(?:Cursor )?Bugbot (?:has )?reviewed your changes.* found (\d+|no) `)
	cursorOpen  = lazy.Compile(`(?i)\b([1-9]\d*) (?:total unresolved|(?:issues?|bugs?) from (?:a )?previous reviews?)`)
	cursorScore = promptedScore("Score")
	cursorBug   = lazy.Compile(`(?m)^(?:### |<summary><h3>)Bug: `)

	cursorCommit    = lazy.Compile(`(?m)^[> ]*<su[bp]>.* for commit ([0-9a-f]{7,40})\b`)
	cursorPermalink = lazy.Compile("(?m)^- \\[`\x00+`\\]\\(\\S+/blob/([0-9a-f]{40})/")
	cursorLocation  = lazy.Compile(`<!-- LOCATIONS START\s+(.+?)#L(\d+)`)
)

func readCursor(_ Message, m markup) Reading {
	if m.contains("<!-- BUGBOT_REVIEW_STALE -->") {
		return Reading{}
	}
	visible := m.without(hiddenComment)
	if visible.has(cursorNotice) {
		return Reading{State: Unavailable}
	}
	if n, found := visible.count(cursorCount); found {
		open, _ := visible.count(cursorOpen)
		return Reading{State: counted(n + open), Score: lowestScore(visible, cursorScore)}
	}
	r := scored(m, lowestScore(visible, cursorScore), fullMarks)
	for _, bug := range m.items(cursorBug) {
		r.Findings = append(r.Findings, newFinding(bug.body).at(cursorPlace(bug.body)))
	}
	return r
}

func cursorPlace(m markup) (path, line string) {
	if places := m.items(cursorLocation); len(places) > 0 {
		return places[0].groups[0], places[0].groups[1]
	}
	return "", ""
}

var cursorReported = lazy.Compile(`(?i)\b[1-9]\d* (?:potential |unresolved )?(?:issues?|bugs?)\b`)

// readCursorCheck wants a count beside "neutral", which is also what a run that never happened concludes.
func readCursorCheck(check CheckRun, m markup) State {
	switch {
	case m.has(cursorReported):
		return Findings
	case check.Conclusion == "success":
		return Clean
	default:
		return ""
	}
}
