package github

import (
	"fmt"
	"testing"

	"github.com/org/pr-autopilot/internal/pull"
)

// repository answers a query of the repository R with these fields.
func repository(fields string) answer {
	return answer{to: graphQL, body: `{"data":{"repository":{"id":"R",` + fields + `}}}`}
}

// pullRequest answers with #1, which has these fields and whose head, aaa, has those.
func pullRequest(fields, headFields string) answer {
	return repository(`"issueOrPullRequest":{"__typename":"PullRequest","number":1,"headRefOid":"aaa","baseRefName":"main",` + fields +
		`"tip":{"nodes":[{"commit":{` + headFields + `"oid":"aaa"}}]}}`)
}

func TestSiblingsAreOnlyThisRepositorys(t *testing.T) {
	const related = `{"number":%d,"state":"OPEN","headRefOid":"aaa","repository":{"id":%q}}`
	list := `"associatedPullRequests":{"nodes":[` + fmt.Sprintf(related+","+related+","+related, 1, "R", 2, "R", 3, "upstream") + `]}`
	play(t, []answer{pullRequest(`"headRef":{`+list+`},`, list+",")}, func(t *testing.T, c *Client, _ *network) {
		s, err := c.Snapshot(t.Context(), 1)
		check(t, err)
		equal(t, []int{2}, s.Siblings)
	})
}

func TestLinkedPullRequestsAreOnlyThisRepositorys(t *testing.T) {
	const linked = `{"number":%d,"state":"OPEN","headRefName":"autopilot/issue-1","repository":{"id":%q}}`
	issue := `"issue":{"number":1,"closedByPullRequestsReferences":{"nodes":[` + fmt.Sprintf(linked+","+linked, 2, "R", 3, "fork") + `]}}`
	play(t, []answer{repository(issue)}, func(t *testing.T, c *Client, _ *network) {
		s, err := c.Issue(t.Context(), 1)
		check(t, err)
		equal(t, []pull.Mention{{Number: 2, Lifecycle: pull.StillOpen, Branch: "autopilot/issue-1", Closes: true}}, s.Issue.Pulls)
	})
}

func TestCommitIsABotsByAuthorOrCommitter(t *testing.T) {
	tests := []struct {
		name, author, committer string
		want                    pull.Actor
	}{
		{"a person on GitHub's pages", "Ada", "GitHub", pull.Actor{}},
		{"a workflow in a person's name", "Ada", "github-actions[bot]", pull.Actor{Login: "github-actions", Bot: true}},
		{"the author comes first", "renovate[bot]", "github-actions[bot]", pull.Actor{Login: "renovate", Bot: true}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			history := fmt.Sprintf(`"history":{"nodes":[{"commit":{"oid":"aaa","author":{"name":%q},"committer":{"name":%q}}}]},`, tt.author, tt.committer)
			play(t, []answer{pullRequest(history, "")}, func(t *testing.T, c *Client, _ *network) {
				s, err := c.Snapshot(t.Context(), 1)
				check(t, err)
				equal(t, tt.want, s.Tip().Bot)
			})
		})
	}
}

func TestMannequinIsNotTheUserOfItsLogin(t *testing.T) {
	const reviews = `"reviews":{"nodes":[
		{"id":"1","state":"COMMENTED","author":{"__typename":"User","login":"ada"},"authorCanPushToRepository":true},
		{"id":"2","state":"COMMENTED","author":{"__typename":"Mannequin","login":"ada"}}]},`
	play(t, []answer{pullRequest(reviews, "")}, func(t *testing.T, c *Client, _ *network) {
		s, err := c.Snapshot(t.Context(), 1)
		check(t, err)
		equal(t, pull.Actor{}, s.Reviews[1].Author)
		equal(t, true, s.Facts.Known[pull.Permission(pull.Actor{Login: "ada"})])
	})
}

func TestRules(t *testing.T) {
	tests := []struct {
		name    string
		answers []answer
		want    pull.Rules
	}{
		{
			"protection may hide beside a ruleset",
			[]answer{pullRequest(`"mergeStateStatus":"BLOCKED","base":{"rules":{"nodes":[{"type":"DELETION"}]}},`, "")},
			pull.Rules{MayHideChecks: true},
		},
		{
			"each ruleset takes merge methods away",
			[]answer{pullRequest(`"base":{"rules":{"nodes":[{"type":"REQUIRED_LINEAR_HISTORY"},`+
				`{"type":"PULL_REQUEST","parameters":{"allowedMergeMethods":["MERGE","REBASE"]}}]}},`, "")},
			pull.Rules{ForbiddenMethods: []pull.MergeMethod{"merge", "squash"}},
		},
		{
			"a linear history forbids a merge commit",
			[]answer{pullRequest(`"base":{"refUpdateRule":{"requiresLinearHistory":true}},`, "")},
			pull.Rules{ForbiddenMethods: []pull.MergeMethod{"merge"}},
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			play(t, tt.answers, func(t *testing.T, c *Client, _ *network) {
				s, err := c.Snapshot(t.Context(), 1)
				check(t, err)
				equal(t, tt.want, s.Rules)
			})
		})
	}
}

func TestRunsAreTheNewestOfOtherWorkflowsOnAnyPage(t *testing.T) {
	const list = "GET /repos/acme/widgets/actions/runs"
	play(t, []answer{
		{to: list, header: map[string][]string{"Link": {`<https://api.github.test/runs?page=2>; rel="next"`}}, body: `{"workflow_runs":[
			{"id":1,"event":"push","path":".github/workflows/ci.yml","status":"completed","conclusion":"cancelled"},
			{"id":2,"event":"push","path":"acme/widgets/.github/workflows/pr-autopilot.yml@main"}]}`},
		{to: list, body: `{"workflow_runs":[{"id":3,"event":"push","path":".github/workflows/ci.yml@main","status":"queued"}]}`},
	}, func(t *testing.T, c *Client, _ *network) {
		runs, err := c.Runs(t.Context(), "aaa")
		check(t, err)
		equal(t, []pull.WorkflowRun{{Workflow: pull.Workflow{Run: 3, Path: ".github/workflows/ci.yml", Event: "push"}, State: pull.Pending}}, runs)
	})
}

func TestServerFromBeforeStacksHasNone(t *testing.T) {
	body := `{"errors":[{"path":["query","repository","pullRequest","stackEntry"],"extensions":{"code":"undefinedField"},` +
		`"message":"Field 'stackEntry' doesn't exist on type 'PullRequest'"}]}`
	play(t, []answer{{to: graphQL, body: body}}, func(t *testing.T, c *Client, _ *network) {
		position, err := c.stackPosition(t.Context(), 1)
		check(t, err)
		equal(t, 0, position)
	})
}
