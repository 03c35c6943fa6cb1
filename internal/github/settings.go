package github

import (
	"cmp"
	"context"

	rest "github.com/google/go-github/v66/github"
)

// SecretNames lists the repository's own secrets for Actions, or those that its organization shares with it.
func (c *Client) SecretNames(ctx context.Context, shared bool) ([]string, error) {
	list := c.reads.Actions.ListRepoSecrets
	if shared {
		list = c.reads.Actions.ListRepoOrgSecrets
	}
	names, err := everyPage(func(page rest.ListOptions) (names []string, _ *rest.Response, _ error) {
		found, resp, err := list(ctx, c.owner, c.name, &page)
		for _, secret := range cmp.Or(found, &rest.Secrets{}).Secrets {
			names = append(names, secret.Name)
		}
		return names, resp, err
	})
	return names, during("list the secrets", err)
}

// Variable reads a variable of the repository's Actions. It is empty if there is none.
func (c *Client) Variable(ctx context.Context, name string) (string, error) {
	variable, _, err := c.reads.Actions.GetRepoVariable(ctx, c.owner, c.name, name)
	switch {
	case Is(err, NotFound):
		return "", nil
	case err != nil:
		return "", during("read the variable "+name, err)
	default:
		return variable.Value, nil
	}
}

// SetVariable changes such a variable, or makes it.
func (c *Client) SetVariable(ctx context.Context, name, value string) error {
	variable := &rest.ActionsVariable{Name: name, Value: value}
	_, err := c.writes.Actions.UpdateRepoVariable(ctx, c.owner, c.name, variable)
	if Is(err, NotFound) {
		_, err = c.writes.Actions.CreateRepoVariable(ctx, c.owner, c.name, variable)
	}
	return during("set the variable "+name, err)
}

// ActionsMayOpenPulls reads the setting that lets a workflow's own token open pull requests. It takes an admin.
func (c *Client) ActionsMayOpenPulls(ctx context.Context) (bool, error) {
	settings, _, err := c.reads.Repositories.GetDefaultWorkflowPermissions(ctx, c.owner, c.name)
	return settings.GetCanApprovePullRequestReviews(), during("read the settings for Actions", err)
}
