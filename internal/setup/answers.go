package setup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/setup/settings"
)

// Answers are the user's, by flag or in the wizard. They go on top of what was imported.
type Answers struct {
	Credentials
	QA, Label string
	// Reviewers are added to any that were imported.
	Reviewers []string
	Suggest   bool

	proposed bool // the user has seen QA filled in, so an empty one was emptied
}

// Propose fills in the QA command, on one line so that it can be edited.
func (a *Answers) Propose(s Survey, imported settings.Settings) {
	a.QA, a.proposed = cmp.Or(a.QA, qaOf(imported), strings.Join(s.Scripts.QA, " && ")), true
}

func qaOf(s settings.Settings) string {
	_, cfg, _ := s.File()
	return strings.ReplaceAll(strings.TrimSpace(string(cfg.QA)), "\n", " && ")
}

// Over adds the answers to what was imported, leaving out those that change nothing.
func (a Answers) Over(imported settings.Settings) settings.Settings {
	s := imported
	if a.Label != "" {
		s = s.With("label", a.Label)
	}
	switch qa := strings.TrimSpace(a.QA); {
	case qa == "" && a.proposed:
		s = s.Without("qa")
	case qa != "" && qa != qaOf(imported):
		s = s.With("qa", qa)
	}
	if a.Suggest {
		s = s.With("deliver", string(config.DeliverSuggest))
	}
	for _, name := range a.Reviewers {
		listed, _ := s.Get("reviewers").([]settings.Settings)
		if !slices.ContainsFunc(listed, func(r settings.Settings) bool { return r.Get("name") == name }) {
			s = s.With("reviewers", append(slices.Clone(listed), settings.Settings{}.With("name", name)))
		}
	}
	return s
}
