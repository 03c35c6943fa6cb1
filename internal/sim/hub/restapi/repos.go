package restapi

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// getBranch shows the checks that classic protection requires to anyone who can read, and nothing of rulesets.
func (c *call) getBranch() (Response, error) {
	name := c.path("branch")
	tip := c.Repo.Branch(name)
	if tip == "" {
		return Response{}, forge.ErrNotFound
	}
	rules, classic := c.Repo.Protection(name)
	checks := forge.JSON{"enforcement_level": "off", "contexts": []string{}}
	if len(rules.Checks) > 0 {
		checks = forge.JSON{"enforcement_level": "non_admins", "contexts": rules.Checks}
	}
	return ok(forge.JSON{
		"name": name, "commit": forge.JSON{"sha": tip}, "protected": c.Repo.IsProtected(name),
		"protection": forge.JSON{"enabled": classic, "required_status_checks": checks},
	})
}

// listActivity gives the first page only, as GitHub's later ones go by cursors.
func (c *call) listActivity() (Response, error) {
	if err := c.token.Need(forge.Read, forge.Contents); err != nil {
		return Response{}, err
	}
	branch := strings.TrimPrefix(c.query("ref"), "refs/heads/")
	pushes := forge.Filter(c.Repo.Pushes, func(p forge.Push) bool { return branch == "" || p.Branch == branch })
	slices.Reverse(pushes)
	shown, _ := page(c, pushes, 30)
	return ok(forge.Each(shown, func(p forge.Push) forge.JSON {
		return forge.JSON{
			"ref": "refs/heads/" + p.Branch, "before": cmp.Or(p.Before, forge.NoCommit), "after": cmp.Or(p.After, forge.NoCommit),
			"timestamp": p.At, "actor": p.By.JSON(),
		}
	}))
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
