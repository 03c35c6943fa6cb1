package restapi

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func (c *call) dispatch() (Response, error) {
	var input struct {
		Ref              string
		Inputs           map[string]any
		ReturnRunDetails bool `json:"return_run_details"`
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
	event, err := c.Repo.Dispatch(c.token, c.path("workflow_id"), input.Ref, inputs)
	if err != nil || !input.ReturnRunDetails {
		return Response{Status: http.StatusNoContent}, err
	}
	return ok(forge.JSON{"workflow_run_id": event.Run.ID, "html_url": event.Run.URL})
}

func (c *call) listRuns() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Actions); err != nil {
		return Response{}, err
	}
	commit, branch, event, status := c.query("head_sha"), c.query("branch"), c.query("event"), c.query("status")
	fits := func(filter string, values ...string) bool { return filter == "" || slices.Contains(values, filter) }
	runs := forge.Filter(c.Repo.Runs(), func(run *forge.Run) bool {
		outcome := run.Suite.Outcome()
		return fits(commit, run.Suite.Commit) && fits(branch, run.Suite.Branch) && fits(event, run.Event) &&
			fits(status, outcome.Status(), outcome.Conclusion())
	})
	slices.Reverse(runs)
	shown, header := page(c, runs, 30)
	body := forge.JSON{"total_count": len(runs), "workflow_runs": forge.Each(shown, c.runRenderer())}
	return Response{Status: http.StatusOK, Header: header, Body: body}, nil
}

func (c *call) runRenderer() func(*forge.Run) forge.JSON {
	exclude := c.query("exclude_pull_requests") == "true"
	return func(run *forge.Run) forge.JSON {
		object := c.Repo.RunJSON(run)
		if exclude {
			object["pull_requests"] = []forge.JSON{}
		}
		return object
	}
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
	return ok(c.runRenderer()(run))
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
	for _, run := range c.Repo.Runs() {
		job := forge.Last(run.Suite.Checks, func(job *forge.Check) bool { return job.ID == c.id("job_id") })
		switch {
		case job == nil || !job.Outcome.Done():
		case job.LogExpired:
			return Response{}, &forge.Refusal{Status: http.StatusGone, Message: "Gone"}
		default:
			return Response{Status: http.StatusFound, Header: http.Header{"Location": {c.LogURL(job)}}}, nil
		}
	}
	return Response{}, forge.ErrNotFound
}
