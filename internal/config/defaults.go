package config

import "time"

const day = 24 * time.Hour

// Default is the config of a repository that has no file.
func Default() Config {
	return Config{
		Label:  "AI-Fixable",
		Checks: Checks{UseGitHubRequired: true},
		Readiness: Readiness{
			NoUnresolvedThreads:  true,
			CountOutdatedThreads: true,
			BaseFreshness:        Freshness{Policy: FreshnessOff},
		},
		Resolve: ResolveBots,
		Commit:  Commit{Subject: "{summary}"},
		Limits: Limits{
			Rounds:          5,
			Repairs:         2,
			Findings:        50,
			DeclineLowFrom:  3,
			RoundBudgetUSD:  5,
			PullBudgetUSD:   20,
			DailyBudgetUSD:  50,
			Settle:          Duration{2 * time.Minute},
			ReviewerTimeout: Duration{20 * time.Minute},
			CheckTimeout:    Duration{2 * time.Hour},
			AgentTimeout:    Duration{20 * time.Minute},
			SetupTimeout:    Duration{20 * time.Minute},
			QATimeout:       Duration{20 * time.Minute},
			Hold:            Duration{time.Hour},
			MaxHold:         Duration{7 * day},
		},
		Gate:    Gate{MaxFiles: 50, MaxLines: 2000},
		Sandbox: Sandbox{Mode: SandboxOn},
		Agent:   Agent{Model: "sonnet", MaxTurns: 100},
		Nudge:   Nudge{After: Duration{day}, Every: Duration{day}, Max: 2, EscalateAfter: Duration{3 * day}},
		Notify:  Notify{Ready: true, NeedsHuman: true, Merged: true},
		Merge:   Merge{Never: []string{"main", "master", "production"}},
	}
}
