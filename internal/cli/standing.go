package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
)

// standing is a visit as --json prints it.
type standing struct {
	Repository string         `json:"repository"`
	Number     int            `json:"number"`
	Issue      bool           `json:"issue"`
	Title      string         `json:"title"`
	URL        string         `json:"url"`
	Head       pull.Commit    `json:"head"`
	State      pull.Phase     `json:"state"`
	Summary    string         `json:"summary"`
	Blockers   []pull.Blocker `json:"blockers"`
	// Steps are those that were taken, or that are due if nothing is being written.
	Steps []string `json:"steps"`
}

func standingOf(repository string, v report.Visit) standing {
	s := standing{
		Repository: repository, Number: v.Number, Issue: v.Issue, Title: v.Title, URL: v.URL, Head: v.Head,
		State: v.Plan.Phase, Summary: report.Headline(v.Plan),
		Blockers: append([]pull.Blocker{}, v.Plan.Blockers...), Steps: append([]string{}, v.Did...),
	}
	// In a dry run, "working" is work that is due and that nobody may have started.
	if v.DryRun && v.Plan.Phase == pull.Working && len(v.Did) > 0 {
		s.Summary = "Due: " + v.Did[len(v.Did)-1]
		if len(s.Blockers) > 0 {
			s.Summary = string(s.Blockers[0].Code) + ": " + s.Blockers[0].Reason
		}
	}
	return s
}

func (s standing) name() string { return fmt.Sprintf("%s#%d", s.Repository, s.Number) }

// paint colours words by a phase.
func paint(phase pull.Phase, words string) string {
	switch phase {
	case pull.Ready, pull.Queued, pull.Merged:
		return green(words)
	case pull.NeedsHuman:
		return red(words)
	case pull.Working:
		return cyan(words)
	case pull.Waiting, pull.Held:
		return yellow(words)
	default:
		return faint(words)
	}
}

// changes remembers the last line about each pull request and issue.
type changes map[string]string

// note reports whether a visit is news.
func (c changes) note(repository string, v report.Visit) bool {
	name, line := standingOf(repository, v).name(), report.Line(repository, v)
	last, known := c[name]
	if !known && !isTracked(v) {
		return false
	}
	c[name] = line
	return line != last
}

func (t *terminal) printChange(repository string, v report.Visit, asJSON bool) {
	if asJSON {
		_ = json.NewEncoder(t.Out).Encode(standingOf(repository, v)) // as for any other line, a reader that has gone is no fault
		return
	}
	subject, said, _ := strings.Cut(t.oneLine(report.Line(repository, v)), ": ")
	t.say("%s: %s", paint(v.Plan.Phase, subject), said)
}
