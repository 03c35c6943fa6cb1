package world

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// maxJobs bounds the jobs beyond those for the events that were already waiting.
const maxJobs = 100

// Wakes reports whether an event starts the autopilot's workflow.
func (w *World) Wakes(e *forge.Event) bool {
	switch e.Name {
	case "pull_request_review_comment":
		return false
	case "issues":
		return !e.Silent && slices.Contains([]string{"labeled", "unlabeled", "unassigned"}, e.Action)
	case "pull_request":
		return !e.Silent && !slices.Contains([]string{"assigned", "enqueued", "locked", "unlocked", "review_requested"}, e.Action)
	case "status":
		return !e.Silent && e.Payload["state"] != "pending" && e.Payload["context"] != forge.OwnContext
	case "workflow_run":
		return !e.Silent && e.Action == "completed"
	case "push":
		isBase := slices.ContainsFunc(w.OpenPulls(), func(p *forge.Pull) bool { return e.Payload["ref"] == "refs/heads/"+p.BaseRef })
		return !e.Silent && (isBase || e.Payload["ref"] == "refs/heads/"+forge.DefaultBranch)
	}
	return !e.Silent
}

// Undelivered lists the events that wake the autopilot and that no job has run for, oldest first.
func (w *World) Undelivered() []*forge.Event {
	return forge.Filter(w.Events, func(e *forge.Event) bool { return !w.delivered[e] && w.Wakes(e) })
}

// Lose drops the events that have not been delivered.
func (w *World) Lose() {
	for _, e := range w.Events {
		w.delivered[e] = true
	}
}

// Deliver plays the two-job workflow until nothing more happens: each event goes through the watch job, and each
// dispatch that names its work through the work job.
func (w *World) Deliver(ctx context.Context) error {
	limit := len(w.Undelivered()) + maxJobs
	for range limit {
		events := w.Undelivered()
		if len(events) == 0 {
			return nil
		}
		// Watch jobs are quick, so they all finish before a work job does.
		event, mode := events[0], "work"
		if w.Engine != nil && w.Engine.SingleStep {
			mode = ""
		} else if i := slices.IndexFunc(events, func(e *forge.Event) bool { return workGroup(e) == "" }); i >= 0 {
			event, mode = events[i], "watch"
		} else {
			w.evict(forge.Filter(events[1:], func(e *forge.Event) bool { return workGroup(e) == workGroup(event) }))
		}
		if mode == "watch" && event.Name == "issue_comment" && event.On.Pull == nil && len(event.On.Labels) == 0 {
			w.delivered[event] = true // the job's `if:` skips it
			continue
		}
		if _, err := w.Run(ctx, event, map[string]string{"mode": mode}); err != nil {
			return err
		}
		if err := w.Settle(); err != nil {
			return err
		}
	}
	return fmt.Errorf("the autopilot is still waking itself after %d jobs", limit)
}

// workGroup is the concurrency group of the work job that an event starts, or "" if it starts the watch job.
func workGroup(e *forge.Event) string {
	payload, _ := e.Payload["client_payload"].(map[string]string)
	if number := cmp.Or(e.Inputs["pr"], e.Inputs["issue"], payload["pr"], payload["issue"]); number != "" {
		return number
	}
	if e.Inputs["task"] != "" || e.Name == "repository_dispatch" {
		return fmt.Sprintf("the run for %p", e)
	}
	return ""
}

// evict cancels all but the last of the runs that wait in one concurrency group.
func (w *World) evict(waiting []*forge.Event) {
	for _, e := range waiting[:max(0, len(waiting)-1)] {
		w.delivered[e] = true
		w.ReportOwnJob(w.OwnRun(e), "work", forge.Cancelled)
	}
}
