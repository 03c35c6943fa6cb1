package forge

// Settings are what the repository's settings say of Actions.
type Settings struct {
	Variables map[string]string
	// Secrets and OrganizationSecrets are names. The API never gives a value.
	Secrets, OrganizationSecrets []string
	// ActionsOpenPulls is "Allow GitHub Actions to create and approve pull requests", as the API reports it.
	ActionsOpenPulls bool
	// WorkflowState is that of the autopilot's own workflow.
	WorkflowState string
}

const settingsID = "settings"

// Settings returns them, to read or to change.
func (r *Repo) Settings() *Settings {
	if r.nodes[settingsID] == nil {
		r.nodes[settingsID] = &Settings{Variables: map[string]string{}, WorkflowState: "active"}
	}
	return r.nodes[settingsID].(*Settings)
}

// NeedSettings refuses all but a collaborator's token with the classic repo scope. No job's token can have it.
func (t *Token) NeedSettings() error {
	if t.Kind != PersonalToken {
		return Forbidden("Resource not accessible by integration")
	}
	return t.needWriter(Actions)
}
