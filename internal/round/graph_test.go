package round_test

import (
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/task"
)

func TestTheAgentIsPointedToAGraphThatSetupBuilt(t *testing.T) {
	for mode, want := range map[config.Graphify]bool{config.GraphifyAuto: true, config.GraphifyOff: false} {
		t.Run(string(mode), func(t *testing.T) {
			f := newTypo(t)
			f.env.Config.Agent.Graphify, f.env.Config.Setup = mode, "mkdir graphify-out; echo {} > graphify-out/graph.json"
			f.run(answers(task.Ask))
			f.wantEqual(want, strings.Contains(f.lastRequest().UserText(), "graphify-out/graph.json"))
		})
	}
}

func TestAGraphThatMustBeThereAndIsNotStopsTheRound(t *testing.T) {
	f := newTypo(t)
	f.env.Config.Agent.Graphify = config.GraphifyAlways
	f.wantStop(f.run(), task.SetupFailed, "there is no `graphify-out/graph.json`")
}
