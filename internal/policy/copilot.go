package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/state"
)

// maxDelegated keeps a request to the Copilot agent within the size of a comment.
const maxDelegated = 20

func isCopilotAgent(a pull.Actor) bool {
	return a.Is(pull.Actor{Login: "copilot-swe-agent", Bot: true}) || a.Is(pull.Actor{Login: "Copilot", Bot: true})
}

// withRoles settles who fixes, and leaves the Copilot agent out of the reviewers where it is listed for that.
func withRoles(cfg config.Config) config.Config {
	if cfg.CopilotFixes() {
		cfg.Fixer, cfg.Reviewers = config.FixerCopilot, slices.DeleteFunc(slices.Clone(cfg.Reviewers), config.Reviewer.IsCopilotFixer)
	}
	return cfg
}

// delegate hands what is due to the Copilot agent. That counts as a round.
func (d *decider) delegate() {
	d.next.Ledger.Open(state.Round{
		Ending: state.Delegated, At: d.now, From: d.Head.Commit, Checks: rememberedNames(d.judged.Failed), URL: d.Run.URL,
	}, true)
	d.next.Ledger.CountRepairs()
	d.next.Delegation.From, d.next.Delegation.Asked = d.Head.Commit, state.Request{}
	d.awaitsCopilot()
}

// awaitsCopilot reports whether the Copilot agent has the work, and has neither finished nor failed.
func (d *decider) awaitsCopilot() bool {
	handed := &d.next.Delegation
	if handed.From == "" {
		return false
	}
	key := "delegate-" + handed.From.Short() + "-" + d.news()
	if note, posted := d.note(key); posted && handed.Asked.At.IsZero() {
		handed.Asked.At = note.Created
	}
	deadline := handed.Asked.At.Add(d.cfg.Limits.CopilotTimeout.Duration)
	switch finished := d.copilotFinishes(); {
	case handed.Asked.At.IsZero():
		deadline = d.now.Add(d.cfg.Limits.CopilotTimeout.Duration)
		d.do(Delegate{
			Key: key, Findings: atMost(d.judged.Open, maxDelegated), Failed: d.judged.Failed,
			Conflict: d.Mergeable == pull.Conflicting, Rework: handed.Rework,
		})
	case handed.Asked.Refusal != "":
		d.abandonDelegation(pull.Stalled, "The Copilot agent could not be asked: "+handed.Asked.Refusal)
		return false
	case !finished.IsZero() && !d.now.Before(finished):
		return false
	case !finished.IsZero():
		deadline = finished
	case !d.now.Before(deadline):
		d.abandonDelegation(pull.AgentTimeout, "The Copilot agent neither pushed nor answered within "+d.cfg.Limits.CopilotTimeout.String())
		return false
	}
	d.block(pull.Blocker{
		Code: pull.FixPending, Who: pull.Machine, Until: deadline, URL: d.next.Ledger.Last().URL,
		Reason: "The Copilot agent was asked to fix what is due", Next: "Claude reviews its commits",
	})
	return true
}

// copilotFinishes is when its work can be reviewed: at its closing comment, or
// once its pushes have settled. It is zero while there is no sign of either.
func (d *decider) copilotFinishes() time.Time {
	handed := d.next.Delegation
	for _, c := range d.Comments {
		if isCopilotAgent(c.Author) && c.Created.After(handed.Asked.At) {
			return c.Created
		}
	}
	if d.Head.Commit != handed.From {
		return d.next.Head.Seen.Add(d.cfg.Limits.Settle.Duration)
	}
	return time.Time{}
}

func (d *decider) abandonDelegation(code pull.Code, reason string) {
	d.next.Delegation.From = ""
	d.next.Guard = state.Guard{Code: code, Reason: reason, Config: d.configDigest()}
}

// noteUnaskedPush says so when the Copilot agent was asked only to review the last head, and pushed this one.
func (d *decider) noteUnaskedPush(before state.Head) {
	asked := slices.ContainsFunc(reviewer.Roster(d.cfg.Reviewers), func(b reviewer.Bot) bool {
		_, summoned := before.Summons[b.Name]
		return summoned && b.Is(d.Tip().Bot)
	})
	if asked && isCopilotAgent(d.Tip().Bot) && d.next.Delegation.From == "" && d.next.Tracking.On {
		d.tellOnce(Tell{Key: "pushed-" + d.Head.Commit.Short(), Occasion: OnUnaskedPush})
	}
}
