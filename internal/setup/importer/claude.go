package importer

import (
	"cmp"
	"io/fs"
	"strings"

	"github.com/org/pr-autopilot/internal/setup/settings"
)

const (
	// claudeObject is the part of Claude Code's settings that is claude-pr-autopilot's.
	claudeObject = "prAutopilot"
	// fullMarks is the only score that claude-pr-autopilot lets pass.
	fullMarks = 5
	rubric    = "PUSHBACK.md"
)

func claudePRAutopilot() format {
	return format{
		tool: "claude-pr-autopilot", files: []string{".claude/settings.json", ".claude/settings.local.json"}, read: readClaudeSettings,
		keys: []string{"primaryFixer", "fixIterationCap", "reviewers", "preCommitProfiles", "autoMerge", "graphify"},
	}
}

// readClaudeSettings takes the whole of settings.json, or the one object cut out of it.
func readClaudeSettings(top *section) {
	own := top
	if _, whole := top.fields[claudeObject]; whole {
		own = top.in(claudeObject)
	}
	if own.choose("primaryFixer", "auto", "claude", "copilotSwe") == "copilotSwe" {
		own.fields["primaryFixer"] = "copilot"
	}
	if fixer, ok := own.take("primaryFixer", "fixer", ""); ok {
		own.Settings = own.Settings.With("fixer", fixer)
	}
	own.carry("fixIterationCap", "limits.rounds")

	reviewers := own.in("reviewers")
	readCursor(reviewers.in("cursor"))
	readByMode(reviewers.in("copilot"), "copilot")
	readByMode(reviewers.in("copilotSwe"), "copilot-agent", "review-score")
	readByMode(reviewers.in("codex"), "codex")
	readSelf(reviewers.in("claudeSelf"))
	readProfiles(own.in("preCommitProfiles"))

	merge := own.in("autoMerge")
	merge.carryNoting("allowedTargetBranches", "merge.branches", "nothing is merged until merge.auto, merge.labels or `track --auto-merge` opts in")
	merge.carry("neverMergeToBranches", "merge.never")
	merge.carry("mergeMethod", "merge.method")
	own.in("graphify").carry("advisory", "agent.graphify")

	if _, err := fs.Stat(own.project.Files, rubric); err == nil {
		own.Settings = own.Settings.With("agent.rubric", rubric)
		own.advise("agent.rubric", "is set to "+rubric)
	}
	if own != top {
		for _, key := range top.keys() {
			top.take(key, "", "it is Claude Code's own, and has no meaning here")
		}
	}
}

// listed accounts for the key that switches a reviewer on. One that is off takes its other keys with it.
func (s *section) listed(key, name string, on bool) bool {
	if on {
		s.take(key, "reviewers", "listed as "+name)
		return true
	}
	for _, key := range s.keys() {
		s.take(key, "", "that reviewer is off, so it is not listed")
	}
	return false
}

func (s *section) enabled(name string) bool {
	return s.listed("enabled", name, len(s.fields) > 0 && s.choose("enabled", "true", "false") != "false")
}

func readByMode(old *section, name string, further ...string) {
	mode := old.choose("mode", append([]string{"off", "each-iter", "final-only"}, further...)...)
	if !old.listed("mode", name, cmp.Or(mode, "off") != "off") {
		return
	}
	reviewer := settings.Settings{}.With("name", name)
	switch mode {
	case "final-only":
		reviewer = reviewer.With("mode", "final")
	case "review-score":
		reviewer = reviewer.With("minScore", fullMarks)
	}
	old.addReviewer(reviewer)
}

func readCursor(old *section) {
	if !old.enabled("cursor") {
		return
	}
	reviewer := settings.Settings{}.With("name", "cursor").With("minScore", fullMarks)
	if login, ok := old.take("login", "reviewers[].logins", ""); ok {
		reviewer = reviewer.With("logins", asList(login))
	}
	scored := reviewer.With("options.score", old.fields["scoreRegex"])
	if err := refusal("reviewers", []settings.Settings{scored}); err != nil {
		old.drop("scoreRegex", "`Score: N/5` is read without it, and "+strings.ReplaceAll(err.Error(), "\n", "; "))
	} else if _, ok := old.take("scoreRegex", "reviewers[].options.score", ""); ok {
		reviewer = scored
	}
	old.addReviewer(reviewer)
}

func readSelf(old *section) {
	if !old.enabled("self") {
		return
	}
	reviewer := settings.Settings{}.With("name", "self").With("mode", "final")
	if file, ok := old.files("rubricFile", "reviewers[].rubric"); ok {
		reviewer = reviewer.With("rubric", file)
	}
	old.addReviewer(reviewer)
}
