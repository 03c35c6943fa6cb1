package report

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// maxPatch keeps a summary under the runner's limit of 1 MiB, past which it is dropped whole.
const maxPatch = 300 << 10

// Visit is what one run did about one pull request.
type Visit struct {
	Number int
	URL    string
	Head   pull.Commit
	Plan   policy.Plan
	// Did lists the steps taken, or in a dry run those that would be.
	Did     []string
	DryRun  bool
	CostUSD float64
	// Patch is finished or partial work that was not pushed.
	Patch        string
	BlockedHosts []string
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
		blockedHosts(v.BlockedHosts), unpushed(v.Patch),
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

func unpushed(patch string) text.Safe {
	switch {
	case patch == "":
		return text.Safe{}
	case len(patch) > maxPatch:
		return text.F("The patch that was not pushed is too large to show. It is in the file that the `patch` output names.")
	}
	// Defusing and copying from a page both alter text, so the exact bytes go along.
	apply := fmt.Sprintf("base64 -d <<'PATCH' | git apply\n%s\nPATCH", base64.StdEncoding.EncodeToString([]byte(patch)))
	return paragraphs(
		text.F("This patch was not pushed:"), text.Block("diff", patch),
		details(text.F("Apply it"), text.Block("sh", apply)),
	)
}

// Describe says what a step does, in the imperative.
func Describe(step policy.Step) string {
	switch s := step.(type) {
	case policy.Reply:
		return "reply that a finding is " + strings.ReplaceAll(string(s.Answer.Verdict.Outcome), "ask", "a question")
	case policy.ReplyAll:
		return fmt.Sprintf("answer findings that have no thread (%d)", len(s.Answers))
	case policy.Resolve:
		return "resolve a thread"
	case policy.React:
		return "acknowledge a command"
	case policy.Summon:
		return "ask " + s.Bot.Title + " for a review"
	case policy.Rerun:
		return fmt.Sprintf("rerun the failed jobs of run %d", s.Run)
	case policy.Tell:
		return "post a note (" + string(s.Occasion) + ")"
	case policy.RequestReview:
		return "request a review from " + strings.Join(s.People, ", ")
	case policy.Notify:
		return "post to the webhook"
	case policy.RunRound:
		what := fmt.Sprintf("run a round (findings: %d, failed checks: %d", len(s.Task.Findings), len(s.Failed))
		if s.Task.MergeBase {
			what += ", and a merge of the base"
		}
		return what + ")"
	default:
		return fmt.Sprintf("%T", step)
	}
}
