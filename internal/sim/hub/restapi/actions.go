package restapi

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func (c *call) dispatch() (Response, error) {
	var input struct {
		Ref    string
		Inputs map[string]any
	}
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	inputs := map[string]string{}
	for name, value := range input.Inputs {
		switch value.(type) {
		case string, bool:
			inputs[name] = fmt.Sprint(value)
		default:
			return Response{}, forge.Unprocessable("Invalid value for input '%s'", name)
		}
	}
	_, err := c.Repo.Dispatch(c.token, c.path("workflow_id"), input.Ref, inputs)
	return Response{Status: http.StatusNoContent}, err
}

func (c *call) listRuns() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Actions); err != nil {
		return Response{}, err
	}
	commit := c.query("head_sha")
	runs := forge.Filter(c.Repo.Runs(), func(run *forge.Run) bool { return commit == "" || run.Suite.Commit == commit })
	slices.Reverse(runs)
	shown, header := page(c, runs, 30)
	return paged(forge.JSON{"total_count": len(runs), "workflow_runs": forge.Each(shown, c.Repo.RunJSON)}, header)
}

func (c *call) run() (*forge.Run, error) {
	run := forge.Last(c.Repo.Runs(), func(run *forge.Run) bool { return run.ID == c.id("run_id") })
	if run == nil {
		return nil, forge.ErrNotFound
	}
	return run, c.token.Need(forge.Read, forge.Actions)
}

func (c *call) getRun() (Response, error) {
	run, err := c.run()
	if err != nil {
		return Response{}, err
	}
	return ok(c.Repo.RunJSON(run))
}

func (c *call) rerun() (Response, error) {
	run, err := c.run()
	if err != nil {
		return Response{}, err
	}
	if err := c.decode(&struct{}{}); err != nil {
		return Response{}, err
	}
	return Response{Status: http.StatusCreated, Body: forge.JSON{}}, c.Repo.Rerun(c.token, run)
}

func (c *call) jobLog() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Actions); err != nil {
		return Response{}, err
	}
	switch job := c.Repo.Job(c.id("job_id")); {
	case job == nil || !job.Outcome.Done():
		return Response{}, forge.ErrNotFound
	case job.LogExpired:
		return Response{}, &forge.Refusal{Status: http.StatusGone, Message: "Gone"}
	default:
		return Response{Status: http.StatusFound, Header: http.Header{"Location": {c.LogURL(job)}}}, nil
	}
}
