package restapi

import (
	"net/http"
	"path"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// variable returns the name in the path, in the upper case in which GitHub stores it.
func (c *call) variable() (string, error) {
	name := strings.ToUpper(c.path("name"))
	if err := c.token.NeedSettings(); err != nil {
		return "", err
	}
	if _, exists := c.Repo.Settings().Variables[name]; !exists {
		return "", forge.ErrNotFound
	}
	return name, nil
}

func (c *call) getVariable() (Response, error) {
	name, err := c.variable()
	if err != nil {
		return Response{}, err
	}
	return ok(forge.JSON{"name": name, "value": c.Repo.Settings().Variables[name]})
}

func (c *call) updateVariable() (Response, error) {
	var input struct{ Name, Value string }
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	name, err := c.variable()
	if err != nil {
		return Response{}, err
	}
	c.Repo.Settings().Variables[name] = input.Value
	return Response{Status: http.StatusNoContent}, nil
}

func (c *call) createVariable() (Response, error) {
	var input struct{ Name, Value string }
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	if err := c.token.NeedSettings(); err != nil {
		return Response{}, err
	}
	variables, name := c.Repo.Settings().Variables, strings.ToUpper(input.Name)
	if _, exists := variables[name]; exists {
		return Response{}, &forge.Refusal{Status: http.StatusConflict, Message: "Already exists - Variable already exists"}
	}
	variables[name] = input.Value
	return created(forge.JSON{})
}

func (c *call) listSecrets() (Response, error) { return c.secrets(c.Repo.Settings().Secrets) }

func (c *call) listOrganizationSecrets() (Response, error) {
	return c.secrets(c.Repo.Settings().OrganizationSecrets)
}

func (c *call) secrets(names []string) (Response, error) {
	if err := c.token.NeedSettings(); err != nil {
		return Response{}, err
	}
	shown, header := page(c, names, 30)
	secrets := forge.Each(shown, func(name string) forge.JSON { return forge.JSON{"name": name} })
	return paged(forge.JSON{"total_count": len(names), "secrets": secrets}, header)
}

func (c *call) workflowPermissions() (Response, error) {
	if c.token.NeedSettings() != nil || c.token.Role != forge.Admin {
		return Response{}, forge.Forbidden("Must have admin rights to Repository.")
	}
	return ok(forge.JSON{"default_workflow_permissions": "read", "can_approve_pull_request_reviews": c.Repo.Settings().ActionsOpenPulls})
}

func (c *call) getWorkflow() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Actions); err != nil {
		return Response{}, err
	}
	file := path.Join(path.Dir(forge.OwnWorkflowPath), c.path("workflow_id"))
	if _, exists := c.Repo.Git.File(forge.DefaultBranch, file); !exists {
		return Response{}, forge.ErrNotFound
	}
	return ok(forge.JSON{"path": file, "state": c.Repo.Settings().WorkflowState})
}
