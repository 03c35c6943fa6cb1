package github

import (
	"context"
	"path"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
)

// SecretNames lists the repository's own secrets for Actions, or those that its organization shares with it.
func (c *Client) SecretNames(ctx context.Context, shared bool) ([]string, error) {
	list := c.reads.Actions.ListRepoSecrets
	if shared {
		list = c.reads.Actions.ListRepoOrgSecrets
	}
	var names []string
	for opts := (&rest.ListOptions{PerPage: 100}); ; {
		found, resp, err := list(ctx, c.owner, c.name, opts)
		if err != nil {
			return nil, during("list the secrets", err)
		}
		for _, secret := range found.Secrets {
			names = append(names, secret.Name)
		}
		if opts.Page = resp.NextPage; opts.Page == 0 {
			return names, nil
		}
	}
}

// ActionsMayOpenPulls reads the setting that lets a workflow's own token open pull requests. It takes an admin.
func (c *Client) ActionsMayOpenPulls(ctx context.Context) (bool, error) {
	settings, _, err := c.reads.Repositories.GetDefaultWorkflowPermissions(ctx, c.owner, c.name)
	return settings.GetCanApprovePullRequestReviews(), during("read the settings for Actions", err)
}

// WorkflowState is "active", or how our own workflow was disabled.
func (c *Client) WorkflowState(ctx context.Context) (string, error) {
	workflow, _, err := c.reads.Actions.GetWorkflowByFileName(ctx, c.owner, c.name, path.Base(c.opts.Workflow))
	return workflow.GetState(), during("read the state of "+c.opts.Workflow, err)
}

// HasLabel reports whether the repository has a label.
func (c *Client) HasLabel(ctx context.Context, name string) (bool, error) {
	var q struct {
		Repository struct {
			Label struct{ Name string } `graphql:"label(name: $label)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.repositoryVariables(variables{"label": githubv4.String(name)}))
	return q.Repository.Label.Name != "", during("look for the label "+name, err)
}

// HasFile reports whether the default branch has a file.
func (c *Client) HasFile(ctx context.Context, file string) (bool, error) {
	var q struct {
		Repository struct {
			Object struct{ Oid string } `graphql:"object(expression: $file)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.repositoryVariables(variables{"file": githubv4.String("HEAD:" + file)}))
	return q.Repository.Object.Oid != "", during("look for "+file, err)
}

// Rules reads what a branch demands of a pull request into it.
func (c *Client) Rules(ctx context.Context, branch string) (pull.Rules, error) {
	var q struct {
		Repository struct {
			Ref branchNode `graphql:"ref(qualifiedName: $ref)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := c.query(ctx, &q, c.repositoryVariables(variables{"ref": githubv4.String("refs/heads/" + branch)}))
	return q.Repository.Ref.demands(), during("read the rules of "+branch, err)
}
