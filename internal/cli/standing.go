package cli

import (
	"fmt"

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
		Blockers: orEmpty(v.Plan.Blockers), Steps: orEmpty(v.Did),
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
