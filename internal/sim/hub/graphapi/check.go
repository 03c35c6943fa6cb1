package graphapi

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
)

// rollup is null for a commit on which nothing has reported.
func (v view) rollup(commit string) *object {
	checks, statuses := v.repo.ChecksOn(commit), v.repo.StatusesOn(commit)
	contexts := slices.Concat(graph.List(checks, v.check), graph.List(statuses, status))
	if len(contexts) == 0 {
		return nil
	}
	return graph.New("StatusCheckRollup", fields{
		"id":       rollupID + commit,
		"state":    v.repo.RollupState(commit),
		"contexts": graph.Connection(contexts, itself),
	})
}

func status(s *forge.Status) *object {
	return graph.New("StatusContext", fields{
		"id":          s.NodeID,
		"context":     s.Context,
		"state":       strings.ToUpper(s.State),
		"description": graph.OrNull(s.Description),
		"targetUrl":   graph.OrNull(s.TargetURL),
		"createdAt":   s.At,
		"creator":     actor(s.Creator),
	})
}

func progress(o forge.Outcome) fields {
	return fields{"status": strings.ToUpper(o.Status()), "conclusion": graph.OrNull(strings.ToUpper(o.Conclusion()))}
}

func (v view) check(c *forge.Check) *object {
	return graph.New("CheckRun", identity(c.Identity), progress(c.Outcome), fields{
		"name":        c.Name,
		"startedAt":   c.StartedAt,
		"completedAt": graph.OrNull(c.CompletedAt),
		"detailsUrl":  c.URL,
		"title":       graph.OrNull(c.Title),
		"summary":     graph.OrNull(c.Summary),
		"text":        graph.OrNull(c.Text),
		"annotations": graph.Connection(c.Annotations, annotation),
		"steps":       func(a *args) any { return graph.Page(a, steps(c), itself) },
		"checkSuite":  graph.Lazy(v.suite, c.Suite),
	})
}

func annotation(n forge.Note) *object {
	return graph.New("", fields{
		"path":            n.Path,
		"message":         n.Body,
		"annotationLevel": "FAILURE",
		"location":        graph.New("", fields{"start": graph.New("", fields{"line": n.Line})}),
	})
}

// steps are only those of an Actions job that has started.
func steps(c *forge.Check) []*object {
	if c.Suite.Run == nil || c.Outcome == forge.Queued || c.Outcome == forge.Skipped {
		return nil
	}
	step := func(number int, name string, outcome forge.Outcome) *object {
		return graph.New("", progress(outcome), fields{"number": number, "name": name})
	}
	last := forge.Queued
	if c.Outcome.Done() {
		last = forge.Success
	}
	return []*object{step(1, "Set up job", forge.Success), step(2, c.Step, c.Outcome), step(3, "Complete job", last)}
}

func (v view) suites(a *args, commit string) any {
	return v.guarded(forge.Checks, func() any { return graph.Page(a, v.repo.SuitesOn(commit), v.suite) })()
}

func (v view) suite(s *forge.Suite) *object {
	return graph.New("CheckSuite", identity(s.Identity), fields{
		"app":         graph.New("App", identity(s.App.Identity), fields{"slug": s.App.Slug()}),
		"workflowRun": v.guarded(forge.Actions, graph.Lazy(run, s.Run)),
	})
}

func run(r *forge.Run) *object {
	if r == nil {
		return nil
	}
	return graph.New("WorkflowRun", identity(r.Identity), fields{
		"event": r.Event,
		"file":  graph.New("", fields{"path": r.Workflow.Path}),
	})
}
