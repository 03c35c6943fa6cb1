package scenario

import (
	"fmt"
	"os"
	"regexp"
	"time"

	"github.com/org/pr-autopilot/internal/sim/hub"
	"github.com/org/pr-autopilot/internal/sim/model"
)

// A Mishap is a way for a request to GitHub or to the model to fail.
type Mishap struct {
	name string
	// config is what the story's config needs, with or without the fault.
	config string
	// arm has it strike after so many requests. The function that it returns names the request, once one was struck.
	arm func(s *story, skip int) (struck func() string)
}

func (m Mishap) String() string { return m.name }

// Mishaps lists them all.
func Mishaps() []Mishap {
	const anyRequest, apiRequest = "", `^(query|mutation|[A-Z]+) `
	hang := ofModel("hang", model.Hang{})
	hang.config = "limits: {agentTimeout: 15s}"
	return []Mishap{
		ofGitHub("502-before", anyRequest, hub.Fault{Kind: hub.BadGateway}),
		ofGitHub("502-after", anyRequest, hub.Fault{Kind: hub.BadGatewayAfter}),
		ofGitHub("secondary-limit", apiRequest, hub.Fault{Kind: hub.SecondaryLimit, RetryAfter: time.Minute}),
		ofGitHub("partial-checks", anyRequest, hub.Fault{Kind: hub.Partial, Field: "statusCheckRollup"}),
		ofGitHub("partial-comments", anyRequest, hub.Fault{Kind: hub.Partial, Field: "comments"}),
		{name: "killed", arm: armKill},
		ofModel("429", model.RateLimited(0)),
		ofModel("529", model.Overloaded()),
		ofModel("no-credit", model.NoCredit()),
		ofModel("cut", model.Cut{}),
		hang,
	}
}

func ofGitHub(name, requests string, fault hub.Fault) Mishap {
	return Mishap{name: name, arm: func(s *story, skip int) func() string { return s.injectOnce(fault, requests, skip) }}
}

// armKill sends SIGKILL as a request arrives, which then takes effect.
func armKill(s *story, skip int) func() string {
	kill := func() { _ = s.signal(os.Kill, 0) } // a straggler of a finished run has no process
	return s.injectOnce(hub.Fault{Interlude: kill}, "", skip)
}

func (s *story) injectOnce(fault hub.Fault, requests string, skip int) (struck func() string) {
	fault.Match, fault.Skip, fault.Times = regexp.MustCompile(requests), skip, 1
	injected := s.Inject(fault)
	return func() string { return injected.Struck }
}

func ofModel(name string, fault model.Turn) Mishap {
	return Mishap{name: "model-" + name, arm: func(s *story, skip int) func() string {
		s.Model.Interrupt(skip, fault)
		return func() string {
			if len(s.Model.Requests()) <= skip {
				return ""
			}
			return fmt.Sprint("conversation ", s.Model.Requests()[skip].Conversation)
		}
	}}
}
