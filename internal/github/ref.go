package github

import (
	"cmp"
	"context"
	"strings"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// Branch reads a branch that work may start from. Its tip is empty if it does not exist.
func (c *Client) Branch(ctx context.Context, name string) (pull.BaseBranch, error) {
	var q struct {
		Repository struct {
			Ref struct {
				branchNode
				Target commitID
			} `graphql:"ref(qualifiedName: $ref)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	faults, err := c.queryPartly(ctx, &q, c.repositoryVariables(variables{"ref": githubv4.String("refs/heads/" + name)}))
	if err == nil {
		_, err = gaps(faults)
	}
	ref := q.Repository.Ref
	return pull.BaseBranch{Tip: ref.Target.Oid, Signatures: ref.demands().Signatures}, during("read the branch "+name, err)
}

// MoveBranch is a compare-and-swap on a branch. With no commit before it makes the branch, and with none after it deletes it.
func MoveBranch(repo pull.NodeID, branch string, before, after pull.Commit) Mutation {
	none := pull.Commit(strings.Repeat("0", max(len(before), len(after))))
	return Mutation{"updateRefs", githubv4.UpdateRefsInput{RepositoryID: repo, RefUpdates: []githubv4.RefUpdate{{
		Name:      githubv4.GitRefname("refs/heads/" + branch),
		BeforeOid: new(githubv4.GitObjectID(cmp.Or(before, none))), AfterOid: githubv4.GitObjectID(cmp.Or(after, none)),
	}}}}
}

// Sign makes a round's commit again through the API, with the same tree, which
// must be on GitHub already. GitHub signs it only if it names no author, and
// the token is an App's or a workflow's.
func (c *Client) Sign(ctx context.Context, r task.Result) (pull.Commit, error) {
	commit := &rest.Commit{Message: &r.Message, Tree: &rest.Tree{SHA: &r.Tree}}
	for _, parent := range r.Parents {
		commit.Parents = append(commit.Parents, &rest.Commit{SHA: new(string(parent))})
	}
	made, _, err := c.reads.Git.CreateCommit(ctx, c.owner, c.name, commit, nil) // a commit on no branch does no harm twice
	if err == nil && !made.GetVerification().GetVerified() {
		err = &Error{Kind: Refused, Message: "the branch takes only signed commits, and GitHub signs none for a person's token; leave this one to the workflow, with its own `github-token`"}
	}
	return pull.Commit(made.GetSHA()), during("sign the commit", err)
}
