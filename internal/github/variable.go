package github

import (
	"context"

	rest "github.com/google/go-github/v66/github"
)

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
