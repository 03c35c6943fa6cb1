package github

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"

	rest "github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
)

// Branch reads a branch that work may start from. Its tip is empty if it does not exist.
func (c *Client) Branch(ctx context.Context, name string) (pull.BaseBranch, error) {
	branch, err := c.branch(ctx, name)
	return pull.BaseBranch{Tip: branch.Target.Oid, Signatures: branch.demands().Signatures}, during("read the branch "+name, err)
}

func (c *Client) branch(ctx context.Context, name string) (*branchNode, error) {
	var q inRepository[struct {
		Ref branchNode `graphql:"ref(qualifiedName: $ref)"`
	}]
	branch := &q.Repository.Ref
	if _, err := gaps(c.queryPartly(ctx, &q, c.repositoryVariables(variables{"ref": githubv4.String("refs/heads/" + name)}))); err != nil {
		return branch, err
	}
	return branch, c.finish(ctx, branch.asParent())
}

// Pushes lists the latest moves of a branch. The library is older than this part of the API.
func (c *Client) Pushes(ctx context.Context, branch string) ([]pull.Push, error) {
	var activity []struct {
		After     pull.Commit
		Timestamp time.Time
	}
	err := c.get(ctx, "activity?ref="+url.QueryEscape("refs/heads/"+branch), &activity)
	pushes := make([]pull.Push, len(activity))
	for i, a := range activity {
		pushes[i] = pull.Push{To: a.After, At: a.Timestamp}
	}
	return pushes, during("list the pushes to "+branch, err)
}

// comparedFiles is the most that GitHub lists in a comparison.
const comparedFiles = 300

// Distance says what the base has that the head lacks.
func (c *Client) Distance(ctx context.Context, head, base pull.Commit) (pull.Distance, error) {
	diff, _, err := c.reads.Repositories.CompareCommits(ctx, c.owner, c.name, string(head), string(base), &rest.ListOptions{PerPage: 1})
	if err != nil {
		return pull.Distance{}, during("compare with the base", err)
	}
	d := pull.Distance{Commits: diff.GetAheadBy(), AllPaths: len(diff.Files) < comparedFiles}
	for _, file := range diff.Files {
		d.Paths = append(d.Paths, file.GetFilename())
		if renamed := file.GetPreviousFilename(); renamed != "" {
			d.Paths = append(d.Paths, renamed)
		}
	}
	return d, nil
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
		err = &Error{Kind: Refused, Message: "the branch takes only signed commits, and GitHub did not sign this one. " +
			"It signs none for a person's token; leave this one to the workflow, with its own `github-token`, or apply the patch yourself"}
	}
	return pull.Commit(made.GetSHA()), during("sign the commit", err)
}
