package setup

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/workflow"
	"github.com/org/pr-autopilot/workflows"
)

// Credentials are the user's choices of how to pay and to push.
type Credentials struct {
	Model Model
	Push  Push
}

// Model is what pays for Claude.
type Model string

// The ways to pay.
const (
	APIKey       Model = "api-key"
	Subscription Model = "subscription"
)

// Push is what pushes.
type Push string

// The ways to push.
const (
	PushToken Push = "token"
	PushApp   Push = "app"
	// PushNone leaves it to the workflow's own token, whose pushes start CI only after a click.
	PushNone Push = "none"
)

// The names under which the workflow looks for them.
const (
	apiKeySecret      = "ANTHROPIC_API_KEY"
	oauthSecret       = "CLAUDE_CODE_OAUTH_TOKEN"
	pushTokenSecret   = "AUTOPILOT_PUSH_TOKEN"
	appKeySecret      = "AUTOPILOT_APP_PRIVATE_KEY"
	appIDVariable     = "AUTOPILOT_APP_ID"
	reviewTokenSecret = "AUTOPILOT_REVIEW_TOKEN"
)

// Plan is an installation.
type Plan struct {
	Survey
	Credentials
	Config     config.Config
	ConfigPath string
}

// NeedsReviewToken reports whether the config has us address a bot that ignores other bots.
func NeedsReviewToken(cfg config.Config) bool {
	listed := reviewer.Roster(cfg.Reviewers)[:len(cfg.Reviewers)]
	return cfg.CopilotFixes() || slices.ContainsFunc(listed, func(b reviewer.Bot) bool { return b.Summon.NeedsPerson && !b.Automatic })
}

// Workflow fills in one of the files that users copy by hand, and lints the result.
func (p Plan) Workflow() (string, error) {
	p.addBase(p.Config.Issues.Base)
	steps := p.toolSteps(p.Config)
	reusable := len(steps) == 0 && !p.Workflows.CI().hasServices()
	file := lines(strings.Split(workflows.TwoJobs, "\n"))
	if reusable {
		file = strings.Split(workflows.Caller, "\n")
	}
	file = file[file.find("name:"):] // what comes before is advice on copying it

	if ci := p.Workflows.CI().Names(); len(ci) > 0 {
		file.replace("workflow_run:", "workflow_run: {workflows: "+patterns(ci)+", types: [completed]} # the names of your CI workflows")
	} else {
		file.replace("workflow_run:", "# workflow_run: {workflows: [CI], types: [completed]} # for when you have CI in Actions")
	}
	file.replace("push:", "push: {branches: "+patterns(p.Bases)+"} # your base branches")
	file.replace("schedule:", fmt.Sprintf("schedule: [{cron: %q}]", p.cron()))

	inputs, secrets := p.inputs(), p.secrets()
	file.replace("push-token:")
	if reusable {
		file.replace("anthropic-api-key:", secrets...)
		file.replace("secrets:", append(block("with:", inputs), "secrets:")...)
	} else {
		file.replace("anthropic-api-key:", append(secrets, inputs...)...)
		file.replace("mode: watch", append([]string{"mode: watch"}, p.configInput()...)...)
		marker := "# Add setup-node"
		file.replace(marker, append([]string{strings.TrimSpace(file[file.find(marker)])}, steps...)...)
	}

	source := strings.Join(file, "\n")
	problems, err := workflow.Lint(source)
	if err == nil && len(problems) > 0 {
		err = fmt.Errorf("the workflow would not be valid, so copy one by hand: line %s", strings.Join(problems, "; line "))
	}
	return source, err
}

// cron keeps off the full hour, when GitHub delays schedules most.
func (p Plan) cron() string {
	if p.History.Private {
		return "7 * * * *"
	}
	return "7,37 * * * *"
}

func (p Plan) configInput() []string {
	if p.ConfigPath == config.Path {
		return nil
	}
	return []string{"config: " + scalar(p.ConfigPath)}
}

func (p Plan) inputs() []string {
	if p.Push == PushApp {
		return append(p.configInput(), "app-id: ${{ vars."+appIDVariable+" }}")
	}
	return p.configInput()
}

func (p Plan) secrets() []string {
	var given []string
	give := func(when bool, input, secret string) {
		if when {
			given = append(given, input+": ${{ secrets."+secret+" }}")
		}
	}
	give(p.Model == APIKey, "anthropic-api-key", apiKeySecret)
	give(p.Model == Subscription, "claude-code-oauth-token", oauthSecret)
	give(p.Push == PushToken, "push-token", pushTokenSecret)
	give(p.Push == PushApp, "app-private-key", appKeySecret)
	give(NeedsReviewToken(p.Config), "review-token", reviewTokenSecret)
	return given
}

// lines are edited as text, since a YAML encoder would lose the layout that people copy and compare.
type lines []string

func (l lines) find(start string) int {
	return slices.IndexFunc(l, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), start) })
}

// replace puts lines in place of the first that starts so, at its depth.
func (l *lines) replace(start string, with ...string) {
	at := l.find(start)
	indent, _, _ := strings.Cut((*l)[at], start)
	*l = slices.Replace(*l, at, at+1, indented(indent, with)...)
}

func block(key string, entries []string) []string {
	if len(entries) == 0 {
		return nil
	}
	return append([]string{key}, indented("  ", entries)...)
}

func indented(indent string, all []string) []string {
	deeper := make([]string, len(all))
	for i, line := range all {
		deeper[i] = indent + line
	}
	return deeper
}

func patterns(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = scalar(Literal(name))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// scalar quotes what YAML could take for something else. JSON's strings are YAML's too.
func scalar(s string) string {
	if regexp.MustCompile(`^[A-Za-z][\w./-]*$`).MatchString(s) && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(s)) {
		return s
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSpace(quoted.String())
}
