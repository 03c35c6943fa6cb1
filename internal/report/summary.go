package report

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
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

// Summary is a visit's part of the job summary.
func Summary(v Visit) text.Safe {
	var did []text.Safe
	for _, step := range v.Did {
		did = append(did, text.F("- %s", step))
	}
	intro := text.F("This run:")
	switch {
	case len(did) == 0:
		intro = text.F("Nothing was due.")
	case v.DryRun:
		intro = text.F("This was a dry run, and wrote nothing. A real one would:")
	}
	return paragraphs(
		text.F("### %s: %s", text.Link(text.F("#%d", v.Number), v.URL), phaseName(v.Plan.Phase)),
		standing(v.Plan), guardOutput(v.Plan),
		intro, text.Join(did, "\n"),
		blockedHosts(v.BlockedHosts), unpushed(v),
	)
}

func blockedHosts(hosts []string) text.Safe {
	if len(hosts) == 0 {
		return text.Safe{}
	}
	return paragraphs(
		text.F("The sandbox blocked these hosts. If the project needs them, add this to the config:"),
		text.Block("yaml", "sandbox:\n  allowHosts: ["+strings.Join(hosts, ", ")+"]"),
	)
}
