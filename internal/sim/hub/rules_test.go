package hub_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

// These are the quirks that leave no trace in a story if the product copes with them.
func TestQuirksThatStoriesCannotSee(t *testing.T) {
	shows := map[forge.Quirk]func(*fixture) bool{
		forge.LateHead: func(f *fixture) bool {
			old := f.pull.Head
			f.check(f.Push(f.job, "feature", f.commit([]string{old}, gitrepo.Write("greet.sh", "four\n"))))
			return strings.Contains(f.queryPull(`headRefOid`), old)
		},
		forge.LateComments: func(f *fixture) bool {
			_, err := f.comment(f.job.Secret, "Hello.")
			f.check(err)
			return f.queryPull(`comments{totalCount}`) == `{"comments":{"totalCount":0}}`
		},
		forge.BodiesInBytes: func(f *fixture) bool {
			_, err := f.comment(f.job.Secret, strings.Repeat("行", 30_000))
			return statusOf(err) == 422
		},
		forge.ParkedCopilot: func(f *fixture) bool {
			f.check(f.Submit(f.as(forge.Copilot), f.pull, forge.Submission{Verdict: forge.Commented, Commit: f.pull.Head}))
			runs, _, err := f.client(f.job.Secret).Actions.ListRepositoryWorkflowRuns(f.t.Context(), "acme", "widgets", nil)
			f.check(err)
			return len(runs.WorkflowRuns) == 1 && runs.WorkflowRuns[0].GetConclusion() == "action_required"
		},
	}
	for quirk, show := range shows {
		for _, on := range []bool{false, true} {
			t.Run(fmt.Sprint(quirk, " ", on), func(t *testing.T) {
				f := start(t)
				f.Quirks[quirk] = on
				f.equal("it shows", on, show(f))
			})
		}
	}
}

func TestCheckAndStatusOfOneNameMustBothPass(t *testing.T) {
	f := start(t)
	f.Rules["main"] = forge.Rules{Checks: []string{"test"}}
	f.check(f.SetStatus(f.as("other-ci[bot]"), &forge.Status{Commit: f.pull.Head, Context: "test", State: "success"}))
	f.equal("the status alone", `{"mergeStateStatus":"CLEAN"}`, f.queryPull(`mergeStateStatus`))
	f.ReportCheck(f.AppSuite(f.as("buildkite[bot]").Account, f.pull.Head, "feature"), forge.Report{Name: "test", Outcome: forge.Failure})
	f.equal("beside a failed check", `{"mergeStateStatus":"BLOCKED"}`, f.queryPull(`mergeStateStatus`))
}

func TestStatusEventNamesItsBranch(t *testing.T) {
	f := start(t)
	f.check(f.SetStatus(f.as("other-ci[bot]"), &forge.Status{Commit: f.pull.Head, Context: "test", State: "success"}))
	f.equal("branches", []forge.JSON{{"name": "feature", "commit": forge.JSON{"sha": f.pull.Head}}}, f.Events[len(f.Events)-1].Payload["branches"])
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

func TestSoftLimitOnAQuery(t *testing.T) {
	f := start(t)
	f.Quirks[forge.SoftLimits] = true
	f.Inject(hub.Fault{Kind: hub.SecondaryLimit, Match: regexp.MustCompile("query"), Times: 1})
	if answer := f.query(f.job, `{viewer{login}}`); !strings.HasPrefix(answer, `{"errors":[{"message":"You have exceeded a secondary rate limit.`) {
		t.Errorf("got %s, want the status 200 and an error with no type", answer)
	}
}
