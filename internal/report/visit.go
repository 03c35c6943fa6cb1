package report

import (
	"fmt"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
)

// Visit is what one run did about one pull request or issue.
type Visit struct {
	Number int
	Issue  bool
	Title  string
	URL    string
	Head   pull.Commit
	Plan   policy.Plan
	// Did lists the steps taken, or in a dry run those that would be.
	Did []string
	// Handed is set when the watch job started the work job.
	Handed  bool
	DryRun  bool
	CostUSD float64
	// Patch is finished or partial work that was not pushed.
	Patch        string
	PatchMerges  pull.Commit
	BlockedHosts []string
}

// Pull is the number of an issue's open pull request.
func (v Visit) Pull() int { return v.Plan.Next.Issue.Pull }

// Line is where a visit left things, for a log.
func Line(repository string, v Visit) string {
	code, said := string(v.Plan.Phase), Headline(v.Plan)
	if len(v.Plan.Blockers) > 0 && v.Plan.Phase != pull.Working {
		code, said = string(v.Plan.Blockers[0].Code), v.Plan.Blockers[0].Reason
	}
	if v.Handed {
		code, said = "due", "Handed to the work job"
	}
	if v.Head != "" {
		code += " head=" + v.Head.Short()
	}
	return fmt.Sprintf("%s#%d %s: %s", repository, v.Number, code, said)
}
