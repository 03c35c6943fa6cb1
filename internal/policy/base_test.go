package policy_test

import (
	"testing"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
)

func TestBase(t *testing.T) {
	const merging = "working | stale_base:autopilot | RunRound"
	behind := func(rule config.Freshness) func(*world) {
		return func(w *world) {
			w.cfg.Readiness.BaseFreshness = rule
			w.Facts.Distance = pull.Distance{Commits: 3, Paths: []string{"db/schema.sql"}, AllPaths: true}
		}
	}
	tell(t, []story{
		{"a conflict starts a round", func(w *world) { w.Mergeable = pull.Conflicting }, "working | conflict:autopilot | RunRound"},
		{"unknown mergeability is not ready", func(w *world) { w.Mergeable = "UNKNOWN" }, "waiting | mergeability_unknown:machine"},
		{"and has a deadline", func(w *world) { w.Mergeable = "UNKNOWN"; w.settle(); w.wait(time.Hour) },
			"needs_human | mergeability_unknown:person | " + calling},
		{"being behind is fine by default", behind(config.Freshness{Policy: config.FreshnessOff}), justReady},
		{"unless the branch's rules say not", func(w *world) { w.Rules.UpToDate = true; w.Facts.Distance.Commits = 1 }, merging},
		{"contains-tip", behind(config.Freshness{Policy: config.ContainsTip}), merging},
		{"within max-behind", behind(config.Freshness{Policy: config.MaxBehind, MaxBehind: 3}), justReady},
		{"past max-behind", behind(config.Freshness{Policy: config.MaxBehind, MaxBehind: 2}), merging},
		{"other paths changed", behind(config.Freshness{Policy: config.ChangedPaths, Paths: []string{"api/**"}}), justReady},
		{"a named path changed", behind(config.Freshness{Policy: config.ChangedPaths, Paths: []string{"db/**"}}), merging},
		{"a clean merge is not capped", func(w *world) { behind(config.Freshness{Policy: config.ContainsTip})(w); w.st.Ledger.Used = 5 }, merging},
	})
}
