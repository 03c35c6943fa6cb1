package policy

import (
	"strings"

	"github.com/org/pr-autopilot/internal/policy/finding"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// newRound is what every round has: where it starts, its findings, its budget and what went before.
func (d *decider) newRound(findings []finding.Item, usesModel bool) RunRound {
	round := RunRound{
		Task:       task.Task{Number: d.Number, Head: d.Head, Base: d.Base, Trusted: d.Repository.Default, Allowed: d.next.Allowed},
		Treatments: map[pull.FindingID]Treatment{}, Config: d.configDigest(),
	}
	if usesModel {
		round.Task.BudgetUSD = min(d.cfg.Limits.RoundBudgetUSD, d.budgetLeft())
		// An issue's text was vouched for by whoever labelled it.
		if d.Issue != nil || d.Writer(d.Description.Author) {
			round.Task.Title, round.Task.Description = d.Title, text.Shown(d.Description.Body)
		}
	}
	for _, item := range findings {
		round.Task.Findings = append(round.Task.Findings, item.Finding)
		round.Treatments[item.ID] = d.treatment(item)
	}
	rounds := d.next.Ledger.Rounds
	for i, r := range rounds {
		attempt := task.Attempt{Commit: r.Commit, Summary: r.Summary, Problem: r.Problem}
		if i == len(rounds)-1 && r.Problem != "" {
			attempt.Problem = strings.TrimSpace(r.Problem + "\n" + d.next.Guard.Output)
		}
		if r.Number != 0 && attempt != (task.Attempt{}) {
			round.Task.Earlier = append(round.Task.Earlier, attempt)
		}
		if r.Tree != "" && d.Issue == nil {
			round.Task.PushedTrees = append(round.Task.PushedTrees, r.Tree)
		}
	}
	return round
}

// start takes the lease and reserves the budget, both of which are saved before the round runs.
func (d *decider) start(round RunRound, counts bool) {
	d.liftGuard()
	d.next.Ledger.Open(state.Round{
		Ending: state.Running, At: d.now, From: round.Task.Head.Commit, Checks: rememberedNames(round.Failed),
		CostUSD: round.Task.BudgetUSD, URL: d.Run.URL,
	}, counts)
	limits := d.cfg.Limits
	lease := limits.SetupTimeout.Duration + limits.AgentTimeout.Duration + limits.QATimeout.Duration
	d.next.Lease = state.Lease{Holder: d.Run.Holder, Run: d.Run.ID, Until: d.now.Add(lease)}
	d.do(round)
}

func rememberedNames(checks []pull.Check) []string {
	return atMost(pull.CheckNames(checks), maxRemembered)
}

func atMost[T any](items []T, n int) []T { return items[:min(len(items), n)] }
