// Package setup installs the autopilot in a repository. A Survey is what is
// there; with the user's Answers it makes a Plan, which drafts the workflow,
// estimates its cost and lists what is left to do. It may import any package
// but pilot and cli.
package setup

import (
	"github.com/org/pr-autopilot/internal/config"
)

// Plan is an installation.
type Plan struct {
	Survey
	Credentials
	Config     config.Config
	ConfigPath string
}
