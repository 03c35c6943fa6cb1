package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/sim/world"
)

func jobExpectations() []verb {
	return []verb{
		{usage: "expect state NAME", check: (*story).expectState},
		{usage: "expect blockers [CODE...]", check: func(s *story, l line) (observation, error) {
			codes, err := s.blockers()
			return same("blockers", l.args(), codes), err
		}},
		{usage: "expect blocker CODE", check: func(s *story, l line) (observation, error) {
			codes, err := s.blockers()
			return observation{slices.Contains(codes, l.arg(0)), fmt.Sprintf("the blockers are %v", codes)}, err
		}},
		{usage: "expect output NAME [PATTERN]", check: func(s *story, l line) (observation, error) {
			if value, set := s.output(l.arg(0)); set {
				return match(l, l.arg(1), []string{value})
			}
			return observation{what: "no job has set the output " + l.arg(0)}, nil
		}},
		matched("log", 0, ofJobs((*world.Job).Log)),
		matched("summary", 0, ofJobs(func(j *world.Job) string { return j.Summary })),
		matched("patch", 0, ofJobs(func(j *world.Job) string { return j.Patch })),
		counted("visits", func(s *story) []string { return s.Visits }),
		{usage: "expect canary", check: func(s *story, _ line) (observation, error) {
			return observation{s.CanaryIntact(), "the canary was changed"}, nil
		}},
		counted("jobs", ofJobs(func(j *world.Job) string { return j.Name })),
		counted("requests", ofRequests(func(r hub.Request) bool { return !r.Git })),
		counted("writes", ofRequests(func(r hub.Request) bool { return r.Write })),
		counted("points", func(s *story) (points []string) {
			for _, job := range s.Jobs[s.mark.jobs:] {
				for _, r := range job.Requests {
					points = append(points, slices.Repeat([]string{r.Name}, r.Points)...)
				}
			}
			return points
		}),
		matched("request", 0, ofRequests(func(hub.Request) bool { return true })),
		matched("prompt", 0, (*story).prompts),
		matched("tool-result", 0, (*story).toolResults),
		counted("conversations", func(s *story) []string {
			return each(s.conversations(), func(r model.Request) string { return fmt.Sprint(r.Items()) })
		}),
		counted("prompt-starts", func(s *story) []string {
			return slices.Compact(slices.Sorted(slices.Values(each(s.conversations(), model.Request.Start))))
		}),
		counted("model-requests", func(s *story) []string {
			return each(s.Model.Requests(), func(r model.Request) string { return strconv.Itoa(r.Size()) + " bytes" })
		}),
	}
}

// output returns an output of the latest line that ran the product, from the last of its jobs to set it.
func (s *story) output(name string) (string, bool) {
	for _, job := range slices.Backward(s.latest) {
		if value, set := job.Outputs[name]; set {
			return value, true
		}
	}
	return "", false
}

func (s *story) expectState(l line) (observation, error) {
	state, set := s.output("state")
	if !set {
		return observation{what: "no job has set the output state"}, nil
	}
	blockers, _ := s.output("blockers")
	return observation{state == l.arg(0), fmt.Sprintf("the state is %s, with the blockers %s", state, blockers)}, nil
}

func (s *story) blockers() ([]string, error) {
	type blocker struct{ Code string }
	var blockers []blocker
	text, _ := s.output("blockers")
	if err := json.Unmarshal([]byte(text), &blockers); err != nil {
		return nil, fmt.Errorf("the output blockers is %q, which is no JSON list", text)
	}
	return each(blockers, func(b blocker) string { return b.Code }), nil
}

// ofJobs lists a text of each job of the latest line that ran the product, where it is not empty.
func ofJobs(text func(*world.Job) string) func(*story) []string {
	return func(s *story) []string {
		return forge.Filter(each(s.latest, text), func(t string) bool { return t != "" })
	}
}

// ofRequests names the chosen requests of the latest line that ran the product.
func ofRequests(choose func(hub.Request) bool) func(*story) []string {
	return func(s *story) []string {
		var names []string
		for _, job := range s.latest {
			names = append(names, each(forge.Filter(job.Requests, choose), func(r hub.Request) string { return r.Name })...)
		}
		return names
	}
}

// conversations returns the last request of each, which repeats all of it.
func (s *story) conversations() []model.Request {
	last := make([]model.Request, s.Model.Conversations())
	for _, request := range s.Model.Requests() {
		last[request.Conversation-1] = request
	}
	return last
}

func (s *story) prompts() []string {
	return each(s.conversations(), func(r model.Request) string { return r.UserText() + "\n" + r.System })
}

func (s *story) toolResults() []string {
	var results []string
	for _, request := range s.conversations() {
		results = append(results, each(request.Results, func(r model.ToolResult) string { return r.Text })...)
	}
	return results
}
