// Package report puts plans and results into words for people. It is pure, and
// may import pull, task, text, state and policy.
package report

import (
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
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

// blockers lists them, with what a person should do in bold.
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
