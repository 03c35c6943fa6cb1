package setup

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
