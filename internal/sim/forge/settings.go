package forge

// Settings are what the repository's settings say of Actions.
type Settings struct {
	Variables map[string]string
	// Secrets and OrganizationSecrets are names. The API never gives a value.
	Secrets, OrganizationSecrets []string
	// ActionsOpenPulls is "Allow GitHub Actions to create and approve pull requests".
	ActionsOpenPulls bool
	// WorkflowState is that of the autopilot's own workflow.
	WorkflowState string
}

// Settings returns them, to read or to change.
func (r *Repo) Settings() *Settings { return &r.settings }

// NeedSettings refuses all but a collaborator's token with the classic repo scope. No job's token can have it.
func (t *Token) NeedSettings() error {
	if t.Kind != PersonalToken {
		return Forbidden("Resource not accessible by integration")
	}
	return t.needWriter(Actions)
}
