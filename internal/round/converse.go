package round

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/org/pr-autopilot/internal/round/agent"
	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/task"
)

// maxCorrections is how often a refused answer goes back to the agent.
const maxCorrections = 2

// converse has the agent work until an answer is accepted, or it has had its chances.
func (j *job) converse(ctx context.Context, program string) error {
	instructions, message, err := j.brief(ctx)
	if err != nil {
		return err
	}
	place, accept := j.place(proxy.NamedHosts), j.verify
	if j.kind.ReadOnly() {
		place, accept = j.readOnlyPlace(), j.assess
	}
	place.Mounts = append(place.Mounts, j.briefMounts()...)
	conversation, err := agent.New(agent.Options{
		Program: program, Upstream: j.Model, Environ: j.Environ,
		Box: j.box, Place: place, Dir: filepath.Join(j.dir, "agent"),
		Instructions: instructions, Schema: j.kind.Schema(), ReadOnly: j.kind.ReadOnly(),
		Model: j.Config.Agent.Model, MaxTurns: j.Config.Agent.MaxTurns,
		BudgetUSD: j.task.BudgetUSD, Timeout: j.Config.Limits.AgentTimeout.Duration,
	})
	if err != nil {
		return err
	}
	j.Log.Info("Asking Claude about " + j.workload())
	for corrections := 0; ; corrections++ {
		a, err := j.ask(ctx, conversation, message)
		if err != nil {
			return err
		}
		err = accept(ctx, a)
		refusal, ok := asRefusal(err)
		if !ok || corrections == maxCorrections {
			return err
		}
		j.Log.Info("Sending it back: " + j.Secrets.Redact(refusal.Reason))
		message = j.Secrets.Redact(j.kind.Feedback(refusal.problems, refusal.Output))
	}
}

func (j *job) ask(ctx context.Context, conversation *agent.Conversation, message string) (answer, error) {
	output, ending, err := conversation.Ask(ctx, message)
	j.result.UsedModel, j.result.CostUSD = true, conversation.CostUSD()

	var a answer
	if ending != nil {
		err = &stop{Stop: *ending}
	} else if err == nil && json.Unmarshal(output, &a) != nil {
		err = stopf(task.Stalled, "The agent's answer was not in the form that was asked for.")
	}
	if err != nil {
		j.salvage(ctx)
		return answer{}, err
	}
	top := j.box.Path(j.work.WorkTree) + "/"
	for _, at := range a.places() {
		at.Path = strings.TrimPrefix(path.Clean(at.Path), top)
	}
	return a, nil
}

// workload reads like "1 conflict, 2 findings".
func (j *job) workload() string {
	switch j.kind {
	case prompt.Implement:
		return "the issue"
	case prompt.Score:
		return "the whole pull request, read-only"
	case prompt.Recheck:
		return "the new commits, read-only"
	case prompt.Repair:
	}
	var parts []string
	add := func(count int, noun string) {
		if count > 1 {
			noun += "s"
		}
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", noun))
		}
	}
	add(len(j.conflicts), "conflict")
	add(len(j.task.Failures), "failed check")
	add(len(j.task.Findings), "finding")
	return strings.Join(parts, ", ")
}
