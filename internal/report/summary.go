package report

import (
	"strings"

	"github.com/org/pr-autopilot/internal/text"
)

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
