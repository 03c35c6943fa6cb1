package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

// terminalVerbs are for stories about the command line.
func terminalVerbs() []verb {
	return []verb{
		{usage: "repo secret NAME... [--organization]", do: surely((*story).addSecrets)},
		{usage: "repo lets-actions-open-pulls", do: surely(func(s *story, _ line) { s.Settings().ActionsOpenPulls = true })},
		{usage: "repo disables-workflow", do: surely(func(s *story, _ line) { s.Settings().WorkflowState = "disabled_inactivity" })},
		{usage: "repo takes PATH...", do: (*story).takeFiles},
		{usage: "nth N PATTERN COMMAND...", do: (*story).beforeNth},
		{usage: "expect variable NAME TEXT", check: func(s *story, l line) (observation, error) {
			value := s.Settings().Variables[l.arg(0)]
			return observation{holds: value == l.arg(1), what: fmt.Sprintf("the variable %s is %q", l.arg(0), value)}, nil
		}},
	}
}

func (s *story) addSecrets(l line) {
	names := &s.Settings().Secrets
	if l.has("--organization") {
		names = &s.Settings().OrganizationSecrets
	}
	*names = append(*names, l.args()...)
}

// takeFiles puts on the default branch what the command line wrote among the fixtures.
func (s *story) takeFiles(l line) error {
	files := map[string]string{}
	for _, path := range l.args() {
		data, err := os.ReadFile(filepath.Join(s.dir, path))
		if err != nil {
			return err
		}
		files[path] = string(data)
	}
	return s.Plant(s.Branch(forge.DefaultBranch), files)
}

// beforeNth lets things happen between the sweeps of a command that does not end by itself.
func (s *story) beforeNth(l line) error {
	n, _ := strconv.Atoi(l.arg(0))
	match, err := regexp.Compile(l.arg(1))
	if err != nil {
		return err
	}
	s.Inject(hub.Fault{Match: match, Skip: n - 1, Times: 1, Interlude: func() {
		if err := s.playAside(l.args()[2:]); err != nil {
			s.Report(err)
		}
	}})
	return nil
}
