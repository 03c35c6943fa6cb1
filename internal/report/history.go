package report

import (
	"cmp"

	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// history is the table of rounds.
func history(ledger state.Ledger) text.Safe {
	if len(ledger.Rounds) == 0 {
		return text.Safe{}
	}
	rows := []text.Safe{text.F("| Round | Commit | Outcome | Cost |\n|--:|---|---|--:|")}
	for _, r := range ledger.Rounds {
		number, cost := text.F("–"), text.F("$%.2f", r.CostUSD)
		if r.Number != 0 {
			number = text.F("%d", r.Number)
		}
		if r.CostUSD > 0 && (r.Ending == state.Running || r.Ending == state.Interrupted) {
			cost = text.F("up to %s", cost)
		}
		rows = append(rows, text.F("| %s | %s | %s | %s |", text.Link(number, r.URL), r.Commit.Short(), outcome(r), cost))
	}
	if len(ledger.Rounds) > 1 {
		rows = append(rows, text.F("| | | In all | $%.2f |", ledger.SpentUSD))
	}
	return text.Join(rows, "\n")
}

func outcome(r state.Round) text.Safe {
	switch r.Ending {
	case state.Running:
		return text.F("Under way")
	case state.Prepared:
		return text.F("About to deliver")
	case state.Abandoned:
		return text.F("Dropped, as the pull request changed meanwhile")
	case state.Interrupted:
		return text.F("Interrupted before it delivered")
	case state.Suggested:
		return text.F("Suggested: %s", cmp.Or(r.Summary, "no change"))
	case state.Delegated:
		return text.F("Asked the Copilot agent to fix")
	case state.Reviewed:
		return text.F("Reviewed %s, read-only", r.From.Short())
	case state.Pushed, state.Answered:
		return delivered(r)
	default:
		return text.F("Stopped by %s: %s", text.Code(string(r.Ending)), r.Problem)
	}
}

// delivered says what a round that ran to its end did.
func delivered(r state.Round) text.Safe {
	var did []text.Safe
	if r.Merged {
		did = append(did, text.F("merged the base"))
	}
	tally := func(o task.Outcome, words string) {
		if n := r.Tally[o]; n > 0 {
			did = append(did, text.F("%d %s", n, words))
		}
	}
	tally(task.Fixed, "fixed")
	tally(task.AlreadyFixed, "already fixed")
	tally(task.Declined, "declined")
	tally(task.Ask, "asked")
	if n := len(r.Checks); n == 1 {
		did = append(did, text.F("worked on %s", text.Code(r.Checks[0])))
	} else if n > 1 {
		did = append(did, text.F("worked on %d checks", n))
	}
	if r.Commit != "" && !r.QA.Passed {
		did = append(did, text.F("not verified locally"))
	}
	switch {
	case r.Commit == "":
		return text.F("No change: %s", text.Join(did, ", "))
	case len(did) == 0:
		return text.Line(r.Summary)
	default:
		return text.F("%s (%s)", r.Summary, text.Join(did, ", "))
	}
}
