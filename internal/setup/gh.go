package setup

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// GH writes the gh commands that a user is told to paste. Without a repository's name, they are for the current folder's.
type GH struct{ pull.Repository }

// SetSecret asks for the value.
func (g GH) SetSecret(name string) string { return g.command("secret", "set", name) }

// CreateLabel makes the label that starts tracking.
func (g GH) CreateLabel(name string) string {
	return g.command("label", "create", name, "--description", "pr-autopilot drives this to ready")
}

// EnableWorkflow switches a workflow back on.
func (g GH) EnableWorkflow(file string) string { return g.command("workflow", "enable", file) }

// LetActionsOpenPulls changes the setting of that name.
func (g GH) LetActionsOpenPulls() string {
	return g.api("actions/permissions/workflow") + " -X PUT -F can_approve_pull_request_reviews=true"
}

// RequireStatus adds a ruleset for the default branch.
func (g GH) RequireStatus() string {
	return g.api("rulesets") + " --input - <<'EOF'\n" + fmt.Sprintf(`{"name": %q, "target": "branch", "enforcement": "active",
 "conditions": {"ref_name": {"include": ["~DEFAULT_BRANCH"], "exclude": []}},
 "rules": [{"type": "required_status_checks", "parameters": {
   "strict_required_status_checks_policy": false,
   "required_status_checks": [{"context": %[1]q}]}}]}
EOF`, pull.StatusContext)
}

// Publish commits and pushes files.
func Publish(files ...string) string {
	return shell(append([]string{"git", "add"}, files...)...) + "\ngit commit -m 'Set up pr-autopilot' && git push"
}

func (g GH) server() string {
	return cmp.Or(strings.TrimSuffix(g.URL, "/"+g.Name), "https://github.com")
}

func (g GH) command(args ...string) string {
	if g.Name != "" {
		_, address, _ := strings.Cut(g.URL, "://")
		args = append(args, "--repo", strings.TrimPrefix(address, "github.com/"))
	}
	return "gh " + shell(args...)
}

func (g GH) api(path string) string {
	args := []string{"gh", "api", "repos/" + cmp.Or(g.Name, "{owner}/{repo}") + "/" + path}
	if _, host, _ := strings.Cut(g.server(), "://"); host != "github.com" {
		args = append(args, "--hostname", host)
	}
	return shell(args...)
}

var bareWord = lazy.Compile(`^[\w./:-]+$`)

// shell quotes each argument that needs it.
func shell(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		if words[i] = arg; !bareWord.In(arg) {
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
