package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

// Note tells people something. It is a comment of its own, since an edit notifies nobody.
// The instruction is the config's, for reminders.
func Note(snap pull.Snapshot, plan policy.Plan, tell policy.Tell, instruction string) text.Safe {
	theirs := blockers(slices.DeleteFunc(slices.Clone(plan.Blockers), func(b pull.Blocker) bool { return b.Who != pull.Person }))
	since := clock(plan.Next.Wait.Since)
	var body text.Safe
	switch tell.Occasion {
	case policy.OnReady:
		body = text.F("This is ready to merge%s.", unreviewed(plan))
	case policy.OnNeedsHuman:
		body = paragraphs(text.F("This needs a person:"), theirs)
	case policy.OnNudge:
		body = paragraphs(text.F("A reminder: this has waited since %s.", since), theirs, fill(instruction, snap))
	case policy.OnEscalation:
		body = paragraphs(text.F("Nobody has acted on this since %s.", since), theirs)
	case policy.OnBadCommand:
		body = text.F("That command was not carried out: %s", sentence(tell.Problem))
	case policy.OnNotMerging:
		body = text.F("This is ready, but the autopilot will not merge it: %s", sentence(tell.Problem))
	case policy.OnQueued:
		body = text.F("This is in the merge queue. It is not merged yet.")
	case policy.OnMerged:
		body = text.F("This is merged into %s.", text.Code(snap.Base.Branch))
	case policy.OnUnaskedPush:
		body = text.F("The Copilot agent was asked only to review, but pushed %s. That is judged as a new head.", snap.Head.Commit.Short())
	case policy.OnQuestion:
		body = paragraphs(text.F("Before going on:"), text.Markdown(tell.Problem))
	}
	if len(tell.People) > 0 {
		body = text.F("%s %s", mentions(tell.People), body)
	}
	return text.F("%s\n%s", state.NoteMarker(tell.Key), body)
}

// fill trusts the template, which is the default branch's, but not the title that goes into it.
func fill(template string, snap pull.Snapshot) text.Safe {
	return text.Trusted(strings.NewReplacer(
		"{url}", snap.URL, "{number}", strconv.Itoa(snap.Number), "{repo}", snap.Repository.Name,
		"{title}", text.Line(snap.Title).String(), "{head}", snap.Head.Commit.Short(),
	).Replace(template))
}
