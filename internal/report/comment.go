// Package report puts plans and results into words for people. It is pure, and
// may import pull, task, text, state and policy.
package report

import (
	"cmp"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// StateComment is the one comment that we keep up to date on a pull request.
func StateComment(plan policy.Plan) text.Safe {
	return text.F("%s\n%s", plan.Next.Marker(), paragraphs(
		text.F("### pr-autopilot: %s", phaseName(plan.Phase)),
		standing(plan),
		guardOutput(plan),
		history(plan.Next.Ledger),
		footer(plan.Phase),
	))
}

func phaseName(p pull.Phase) string {
	switch p {
	case pull.NeedsHuman:
		return "needs a person"
	case pull.Ready:
		return "ready to merge"
	case pull.Held:
		return "on hold"
	case pull.Queued:
		return "in the merge queue"
	case pull.Untracked:
		return "not tracked"
	default:
		return string(p)
	}
}

// standing says where the pull request stands, and what comes next.
func standing(plan policy.Plan) text.Safe {
	switch st := plan.Next; plan.Phase {
	case pull.Ready:
		return text.F("Nothing blocks %s%s.", st.Head.Commit.Short(), unreviewed(plan))
	case pull.Held:
		if st.Hold.Reason != "" {
			return text.F("Held by %s until %s: %s", st.Hold.By, clock(st.Hold.Until), st.Hold.Reason)
		}
		return text.F("Held by %s until %s.", st.Hold.By, clock(st.Hold.Until))
	default:
		return blockers(plan.Blockers)
	}
}

func unreviewed(plan policy.Plan) string {
	if len(plan.Unreviewed) == 0 {
		return ""
	}
	return ", but it is unreviewed by " + strings.Join(plan.Unreviewed, " and ")
}

func blockers(all []pull.Blocker) text.Safe {
	lines := make([]text.Safe, len(all))
	for i, b := range all {
		words := []text.Safe{text.F("- %s", sentence(b.Reason))}
		switch {
		case b.Next == "":
		case b.Who == pull.Person:
			words = append(words, text.F("**%s**", sentence(b.Next)))
		default:
			words = append(words, text.Line(sentence(b.Next)))
		}
		tag := text.Code(string(b.Code))
		if b.URL != "" {
			tag = text.F("%s · %s", text.Link(text.F("open"), b.URL), tag)
		}
		words = append(words, text.F("<sub>%s</sub>", tag))
		lines[i] = text.Join(words, " ")
	}
	return text.Join(lines, "\n")
}

// guardOutput shows what the command that tripped a guard printed.
func guardOutput(plan policy.Plan) text.Safe {
	guard := plan.Next.Guard
	if guard.Output == "" || len(plan.Blockers) == 0 || plan.Blockers[0].Code != guard.Code && plan.Blockers[0].Code != pull.MaxRetries {
		return text.Safe{}
	}
	return details(text.F("Output"), text.Block("text", guard.Output))
}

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
	default:
		return text.F("Stopped by %s: %s", text.Code(string(r.Ending)), r.Problem)
	}

	var did []text.Safe
	if r.Merged {
		did = append(did, text.F("merged the base"))
	}
	for _, o := range []task.Outcome{task.Fixed, task.AlreadyFixed, task.Declined, task.Ask} {
		if n := r.Tally[o]; n > 0 {
			did = append(did, text.F("%d %s", n, strings.NewReplacer("_", " ", "ask", "asked").Replace(string(o))))
		}
	}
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

func footer(phase pull.Phase) text.Safe {
	switch phase {
	case pull.Merged, pull.Closed:
		return text.Safe{}
	case pull.Untracked:
		return text.F("<sub>Comment `/autopilot track` to start.</sub>")
	case pull.Held:
		return text.F("<sub>Comment `/autopilot unhold` to go on sooner.</sub>")
	default:
		return text.F("<sub>Comment `/autopilot` with `fix <instruction>`, `hold`, `stop`, `resume` or `status`.</sub>")
	}
}

func clock(t time.Time) string { return t.UTC().Format("Jan 2 15:04 UTC") }
