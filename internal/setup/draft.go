package setup

import (
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/workflow"
	"github.com/org/pr-autopilot/workflows"
)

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
