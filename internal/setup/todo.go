package setup

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
)

// Todo is something that only the user can do.
type Todo struct {
	What     string   `json:"what"`
	Commands []string `json:"commands"`
}

// Todos lists what is left once the files are written.
func (p Plan) Todos(files []string) []Todo {
	gh := GH{p.Repository}
	todos := []Todo{{"Give it a key for the model, from https://console.anthropic.com/settings/keys.", []string{gh.SetSecret(apiKeySecret)}}}
	if p.Model == Subscription {
		todos[0] = Todo{"Give it your Claude subscription's token.", []string{"claude setup-token", gh.SetSecret(oauthSecret)}}
	}
	switch p.Push {
	case PushToken:
		todos = append(todos, Todo{
			"Give it a token to push with, so that CI runs on its commits. Make a fine-grained one for this repository, " +
				"with write access to contents, pull requests and workflows, at " + gh.server() + "/settings/personal-access-tokens/new.",
			[]string{gh.SetSecret(pushTokenSecret)},
		})
	case PushApp:
		todos = append(todos, Todo{
			"Make a GitHub App with write access to contents, pull requests and workflows, at " + gh.server() + "/settings/apps/new. " +
				"Install it on this repository, and give its id and its key.",
			[]string{gh.command("variable", "set", appIDVariable), gh.SetSecret(appKeySecret) + " < private-key.pem"},
		})
	case PushNone:
		todos = append(todos, Todo{"Let the workflow open pull requests. CI on its commits will wait for your click.", []string{gh.LetActionsOpenPulls()}})
	}
	if NeedsReviewToken(p.Config) {
		todos = append(todos, Todo{
			"Give it a person's token with write access to pull requests, for the reviewers that ignore bots.", []string{gh.SetSecret(reviewTokenSecret)},
		})
	}
	if p.Workflows.CI().hasServices() {
		todos = append(todos, Todo{What: "Your CI has services. If QA needs them, copy them to the marked place in the workflow."})
	}
	return append(todos,
		Todo{"Make the label.", []string{gh.CreateLabel(p.Config.Label)}},
		Todo{"Get the files onto " + p.Bases[0] + ", and check the whole.", []string{Publish(files...), "pr-autopilot doctor"}},
		Todo{
			"If you like, require its status, so that only what is ready can be merged. Untracked pull requests pass, but a direct push is then refused.",
			[]string{gh.RequireStatus()},
		},
	)
}

// GH words commands for gh. Without a repository's name, they are for the current folder's.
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
	name, _ := json.Marshal(pull.StatusContext)
	return g.api("rulesets") + " --input - <<'EOF'\n" + fmt.Sprintf(`{"name": %s, "target": "branch", "enforcement": "active",
 "conditions": {"ref_name": {"include": ["~DEFAULT_BRANCH"], "exclude": []}},
 "rules": [{"type": "required_status_checks", "parameters": {
   "strict_required_status_checks_policy": false,
   "required_status_checks": [{"context": %[1]s}]}}]}
EOF`, name)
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

func shell(args ...string) string {
	bare := regexp.MustCompile(`^[\w./:-]+$`)
	words := make([]string, len(args))
	for i, arg := range args {
		if words[i] = arg; !bare.MatchString(arg) {
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
