package hub_test

import (
	"testing"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func TestCheckAndStatusOfOneNameMustBothPass(t *testing.T) {
	f := start(t)
	f.Rules["main"] = forge.Rules{Checks: []string{"test"}}
	f.check(f.SetStatus(f.as("other-ci[bot]"), &forge.Status{Commit: f.pull.Head, Context: "test", State: "success"}))
	f.equal("the status alone", `{"mergeStateStatus":"CLEAN"}`, f.queryPull(`mergeStateStatus`))
	f.ReportCheck(f.AppSuite(f.as("buildkite[bot]").Account, f.pull.Head, "feature"), forge.Report{Name: "test", Outcome: forge.Failure})
	f.equal("beside a failed check", `{"mergeStateStatus":"BLOCKED"}`, f.queryPull(`mergeStateStatus`))
}
