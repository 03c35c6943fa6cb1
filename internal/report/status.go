package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

// maxDescription is GitHub's limit, in characters.
const maxDescription = 140

// Status is the commit status that teams require.
type Status struct {
	State       pull.StatusState
	Description text.Safe
}

// Value is the status as a reading of the pull request will show it.
func (s Status) Value() pull.Status {
	return pull.Status{State: s.State, Description: s.Description.String()}
}

// NotTracked lets a commit pass that is none of our business, so that requiring the status blocks nobody.
func NotTracked() Status { return Status{pull.StatusSuccess, text.F(pull.NotTracked)} }

// StatusOf is the status of a head, given the plan of every pull request that has it: the worst counts.
func StatusOf(plans ...policy.Plan) Status {
	severity := []pull.Phase{pull.Untracked, pull.Queued, pull.Ready, pull.Waiting, pull.Working, pull.Held, pull.NeedsHuman}
	worst := slices.MaxFunc(plans, func(a, b policy.Plan) int {
		return cmp.Or(slices.Index(severity, a.Phase)-slices.Index(severity, b.Phase), b.Next.Number-a.Next.Number)
	})
	colour := pull.StatusPending
	switch worst.Phase {
	case pull.Untracked:
		return NotTracked()
	case pull.Ready, pull.Queued:
		colour = pull.StatusSuccess
	case pull.NeedsHuman:
		colour = pull.StatusFailure
	default:
	}
	if len(plans) > 1 {
		return Status{colour, describe(fmt.Sprintf("#%d: %s", worst.Next.Number, Headline(worst)), "")}
	}
	return Status{colour, describe(Headline(worst), "")}
}

// Retrying is the status for a fault that the state comment cannot hold. It names the time of the next try.
func Retrying(fault pull.Blocker) Status {
	colour := pull.StatusPending
	if fault.Who == pull.Person {
		colour = pull.StatusFailure
	}
	return Status{colour, describe(string(fault.Code)+": "+sentence(fault.Reason), state.RetrySuffix(fault.Until))}
}

// Headline is a plan in one line: its most pressing blocker.
func Headline(plan policy.Plan) string {
	switch {
	case plan.Phase == pull.Ready:
		return "Ready to merge" + unreviewed(plan)
	case plan.Phase == pull.Held:
		return fmt.Sprintf("Held by %s until %s", plan.Next.Hold.By, clock(plan.Next.Hold.Until))
	case plan.Phase == pull.Working:
		return "Working on it"
	case len(plan.Blockers) > 0:
		return string(plan.Blockers[0].Code) + ": " + plan.Blockers[0].Reason
	default:
		name := phaseName(plan.Phase)
		return strings.ToUpper(name[:1]) + name[1:]
	}
}

// describe fits text and a suffix into a status, cutting only the text.
func describe(s, suffix string) text.Safe {
	// A description is plain text, and GitHub refuses characters of four bytes in it.
	s = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if r == '`' || r > 0xFFFF {
			return -1
		}
		return r
	}, s)), " ")
	for room := maxDescription - len(suffix); ; room-- {
		// Defusing adds characters, so the cut is found by trying.
		if d := text.Plain(text.Cut(s, room) + suffix); utf8.RuneCountInString(d.String()) <= maxDescription {
			return d
		}
	}
}
