package restapi

import (
	"cmp"
	"net/http"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// getBranch shows the checks that classic protection requires to anyone who can read, and nothing of rulesets.
func (c *call) getBranch() (Response, error) {
	name := c.path("branch")
	tip := c.Repo.Branch(name)
	if tip == "" {
		return Response{}, forge.ErrNotFound
	}
	rules := c.Repo.RulesOf(name)
	checks := forge.JSON{"enforcement_level": "off", "contexts": []string{}}
	if rules.Classic && len(rules.Checks) > 0 {
		checks = forge.JSON{"enforcement_level": "non_admins", "contexts": rules.Checks}
	}
	return ok(forge.JSON{
		"name": name, "commit": forge.JSON{"sha": tip}, "protected": c.Repo.IsProtected(name),
		"protection": forge.JSON{"enabled": rules.Classic, "required_status_checks": checks},
	})
}

func (c *call) permission() (Response, error) {
	account := c.Repo.Account(c.path("username"))
	if account == nil || account.IsDeleted() {
		return Response{}, &forge.Refusal{Status: http.StatusNotFound, Message: c.path("username") + " is not a user"}
	}
	role := account.Role
	if role == forge.NoRole && !c.Repo.Private && !account.IsBot() {
		role = forge.Read
	}
	legacy := map[forge.Role]forge.Role{forge.NoRole: "none", forge.Triage: forge.Read, forge.Maintain: forge.Write}
	return ok(forge.JSON{"permission": cmp.Or(legacy[role], role), "role_name": role, "user": account.JSON()})
}

func (c *call) createStatus() (Response, error) {
	var input struct {
		State, Context, Description string
		TargetURL                   string `json:"target_url"`
	}
	if err := c.decode(&input); err != nil {
		return Response{}, err
	}
	status := &forge.Status{
		Commit: c.path("sha"), Context: cmp.Or(input.Context, "default"),
		State: input.State, Description: input.Description, TargetURL: input.TargetURL,
	}
	if err := c.Repo.SetStatus(c.token, status); err != nil {
		return Response{}, err
	}
	return created(status.JSON())
}
