package policy_test

import (
	"testing"

	"github.com/org/pr-autopilot/internal/pull"
)

func TestApprovals(t *testing.T) {
	const missing = "needs_human | approval_missing:person | " + calling
	tell(t, []story{
		{"the config asks for one", func(w *world) { w.cfg.Readiness.MinApprovals = 1 }, missing},
		{"the rules ask for one", func(w *world) { w.Rules.Approvals = 1 }, missing},
		{"GitHub still wants a code owner", func(w *world) { w.Decision = pull.DecidedRequired; w.review("maintainer", pull.Approved, head, "") }, missing},
		{"a writer's counts", func(w *world) { w.Rules.Approvals = 1; w.review("maintainer", pull.Approved, older, "") }, justReady},
		{"a stranger's does not", func(w *world) { w.Rules.Approvals = 1; w.review("stranger", pull.Approved, head, "") }, missing},
		{"a dismissed one does not", func(w *world) { w.Rules.Approvals = 1; w.review("maintainer", pull.Dismissed, head, "") }, missing},
		{"an old one is stale if the config says so", func(w *world) {
			w.cfg.Readiness.MinApprovals, w.cfg.Readiness.ApprovalOnHead = 1, true
			w.review("maintainer", pull.Approved, older, "")
		}, "needs_human | approval_stale:person | " + calling},
		{"people are called only when the machines are done", func(w *world) { w.Rules.Approvals = 1; w.check("test", pull.Pending) },
			"waiting | checks_pending:machine approval_missing:person"},
	})
}
