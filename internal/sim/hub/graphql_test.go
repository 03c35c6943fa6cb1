package hub_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-github/v66/github"
	"github.com/shurcooL/githubv4"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

func TestThreadsPageToTheEnd(t *testing.T) {
	f := start(t)
	f.review(slices.Repeat([]forge.Note{{Path: "greet.sh", Line: 1, Body: "Wrong."}}, 250)...)

	client := githubv4.NewEnterpriseClient(f.GraphQLURL(), f.client(f.job.Secret).Client())
	var sizes []int
	seen := map[string]bool{}
	for after, more := (*githubv4.String)(nil), true; more; {
		var q struct {
			Node struct {
				PullRequest struct {
					ReviewThreads struct {
						Nodes    []struct{ ID string }
						PageInfo struct {
							HasNextPage bool
							EndCursor   githubv4.String
						}
					} `graphql:"reviewThreads(first: 100, after: $after)"`
				} `graphql:"... on PullRequest"`
			} `graphql:"node(id: $id)"`
		}
		f.check(client.Query(t.Context(), &q, map[string]any{"id": f.pull.NodeID, "after": after}))
		threads := q.Node.PullRequest.ReviewThreads
		sizes, after, more = append(sizes, len(threads.Nodes)), &threads.PageInfo.EndCursor, threads.PageInfo.HasNextPage
		for _, thread := range threads.Nodes {
			seen[thread.ID] = true
		}
	}
	f.equal("page sizes", []int{100, 100, 50}, sizes)
	f.equal("distinct threads", 250, len(seen))
}

func TestQueries(t *testing.T) {
	f := start(t)
	f.review(forge.Note{Path: "greet.sh", Line: 1, Body: "First."}, forge.Note{Path: "greet.sh", Line: 2, Body: "Second."})
	f.push("feature", "greet.sh", "zero\none\nTWO\nthree\n")
	f.push("main", "greet.sh", "other\n")
	f.check(f.AddLabel(f.as(forge.Maintainer), f.pull.Issue, "AI-Fixable"))
	_, err := f.AddComment(f.as(forge.Ghost), f.pull.Issue, "Boo.")
	f.check(err)
	f.Rules["main"] = forge.Rules{Classic: true, Checks: []string{"test"}}

	tests := []struct{ name, fields, want string }{
		{"aliases and directives", `n:number title @skip(if:true) isDraft @include(if:true)`, `{"isDraft":false,"n":1}`},
		{
			"a thread follows its line, and is outdated once the line changes",
			`reviewThreads(first:9){nodes{line isOutdated}}`,
			`{"reviewThreads":{"nodes":[{"isOutdated":false,"line":2},{"isOutdated":true,"line":null}]}}`,
		},
		{
			"a hunk ends at the line",
			`reviewThreads(last:1){nodes{comments(first:1){nodes{diffHunk}}}}`,
			`{"reviewThreads":{"nodes":[{"comments":{"nodes":[{"diffHunk":"@@ -0,0 +1,3 @@\n+one\n+two"}]}}]}}`,
		},
		{
			"a bot has no suffix",
			`reviews(first:1){nodes{author{__typename login ...on User{name}}}}`,
			`{"reviews":{"nodes":[{"author":{"__typename":"Bot","login":"coderabbitai"}}]}}`,
		},
		{"a deleted account is null", `comments(last:1){nodes{author{login}}}`, `{"comments":{"nodes":[{"author":null}]}}`},
		{"a conflict comes from git", `mergeable mergeStateStatus`, `{"mergeStateStatus":"DIRTY","mergeable":"CONFLICTING"}`},
		{"a count needs no page", `commits{totalCount}`, `{"commits":{"totalCount":2}}`},
		{"a commit with no checks has no rollup", `statusCheckRollup{state}`, `{"statusCheckRollup":null}`},
		{
			"the timeline names who labelled",
			`timelineItems(last:5,itemTypes:[LABELED_EVENT]){nodes{...on LabeledEvent{actor{login} label{name}}}}`,
			`{"timelineItems":{"nodes":[{"actor":{"login":"maintainer"},"label":{"name":"AI-Fixable"}}]}}`,
		},
		{
			"classic rules are not a ruleset",
			`baseRef{refUpdateRule{requiredStatusCheckContexts} rules{totalCount} compare(headRef:"feature"){aheadBy behindBy}}`,
			`{"baseRef":{"compare":{"aheadBy":2,"behindBy":1},"refUpdateRule":{"requiredStatusCheckContexts":["test"]},"rules":{"totalCount":0}}}`,
		},
		{
			"files by expression",
			`repository{a:object(expression:"HEAD:README.md"){...on Blob{text}} b:object(expression:"HEAD:no such file"){oid}}`,
			`{"repository":{"a":{"text":"Widgets\n"},"b":null}}`,
		},
	}
	for _, tt := range tests {
		f.equal(tt.name, tt.want, f.queryPull(tt.fields))
	}
}

func TestFaultyQueriesAreReported(t *testing.T) {
	f := start(t)
	for fields, problem := range map[string]string{
		`colour`:                                 `Cannot query field "colour"`,
		`bodyHTML`:                               "does not implement PullRequest.bodyHTML",
		`comments{nodes{id}}`:                    "needs a `first` or `last`",
		`comments(first:101){nodes{id}}`:         "from 1 to 100",
		`comments(first:1,after:"x"){nodes{id}}`: "valid cursor",
		`labels(first:1,orderBy:{field:NAME,direction:ASC}){totalCount}`:                               "arguments [orderBy]",
		`reviewThreads(first:100){nodes{comments(first:100){nodes{reactions(first:100){nodes{id}}}}}}`: "exceeds the maximum",
	} {
		f.queryPull(fields)
		f.wantProblem(problem)
	}
}

func TestPartialData(t *testing.T) {
	f := start(t)
	f.equal("a missing number",
		`{"data":{"repository":{"name":"widgets","pullRequest":null}},"errors":[{"type":"NOT_FOUND",`+
			`"path":["repository","pullRequest"],"message":"Could not resolve to a PullRequest with the number of 7."}]}`,
		f.query(f.job, `{repository(owner:"acme",name:"widgets"){name pullRequest(number:7){id}}}`))

	f.Inject(hub.Fault{Kind: hub.Partial, Match: regexp.MustCompile("query"), Field: "reviewThreads", Times: 1})
	answer := f.queryPull(`title reviewThreads{totalCount}`)
	if !strings.HasPrefix(answer, `null}},"errors":[{"type":"RESOURCE_LIMITS_EXCEEDED"`) {
		t.Errorf("a field that may not be null should take its parent with it, got %s", answer)
	}
}

func TestMutationsRunInOrderAndFailAlone(t *testing.T) {
	f := start(t)
	f.review(forge.Note{Path: "greet.sh", Line: 1, Body: "Wrong."})
	thread := f.pull.Threads[0]
	mutation := fmt.Sprintf(`mutation{
		z:addPullRequestReviewThreadReply(input:{pullRequestReviewThreadId:%[1]q,body:"One."}){comment{pullRequestReview{state body}}}
		r:resolveReviewThread(input:{threadId:%[1]q}){thread{isResolved}}
		a:addPullRequestReviewThreadReply(input:{pullRequestReviewThreadId:%[1]q,body:"Two."}){clientMutationId}}`, thread.NodeID)

	noContents := f.Mint(forge.JobToken, forge.ActionsBot, forge.Grants{forge.PullRequests: forge.Write})
	f.equal("answer",
		`{"data":{"a":{"clientMutationId":null},"r":null,"z":{"comment":{"pullRequestReview":{"body":"","state":"COMMENTED"}}}},`+
			`"errors":[{"type":"FORBIDDEN","path":["r"],"message":"Resource not accessible by integration"}]}`,
		f.query(noContents, mutation))
	f.equal("replies", []string{"One.", "Two."}, []string{thread.Comments[1].Body, thread.Comments[2].Body})

	f.query(f.job, mutation)
	f.equal("resolved", true, thread.ResolvedBy != nil)
}

func TestRateLimit(t *testing.T) {
	f := start(t)
	f.Drain(1)
	f.equal("the last point", `{"data":{"rateLimit":{"cost":1,"remaining":0}}}`, f.query(f.job, `{rateLimit{cost remaining}}`))
	f.equal("past it", `{"errors":[{"type":"RATE_LIMITED","message":"API rate limit exceeded for installation."}]}`, f.query(f.job, `{viewer{login}}`))
}

func TestUpdateRefsOnlyGoesForwards(t *testing.T) {
	f := start(t)
	head := f.pull.Head
	answer := f.query(f.job, fmt.Sprintf(`mutation{updateRefs(input:{repositoryId:"R_widgets",
		refUpdates:[{name:"refs/heads/feature",beforeOid:%q,afterOid:%q}]}){clientMutationId}}`, head, f.Branch("main")))
	f.equal("refused", []any{true, head}, []any{strings.Contains(answer, "not a fast forward"), f.Branch("feature")})
}

func TestEveryBodyHasTheLimit(t *testing.T) {
	f := start(t)
	long := strings.Repeat("x", 65_537)
	_, _, err := f.client(f.job.Secret).Issues.Create(t.Context(), "acme", "widgets", &github.IssueRequest{Title: new("Long"), Body: &long})
	f.equal("an issue", 422, statusOf(err))
	answer := f.query(f.job, fmt.Sprintf(`mutation{addPullRequestReview(input:{pullRequestId:%q,event:COMMENT,body:%q}){clientMutationId}}`, f.pull.NodeID, long))
	f.equal("a review", true, strings.Contains(answer, "Body is too long"))
}
