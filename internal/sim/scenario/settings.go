package scenario

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func settingVerbs() []verb {
	return []verb{
		{usage: "repo secret NAME... [--organization]", do: surely((*story).addSecrets)},
		{usage: "repo lets-actions-open-pulls", do: surely(func(s *story, _ line) { s.Settings().ActionsOpenPulls = true })},
		{usage: "repo disables-workflow", do: surely(func(s *story, _ line) { s.Settings().WorkflowState = "disabled_inactivity" })},
		{usage: "repo takes PATH...", do: (*story).takeFiles},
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
