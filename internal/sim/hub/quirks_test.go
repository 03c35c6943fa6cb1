package hub_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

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

func TestSoftLimitOnAQuery(t *testing.T) {
	f := start(t)
	f.Quirks[forge.SoftLimits] = true
	f.Inject(hub.Fault{Kind: hub.SecondaryLimit, Match: regexp.MustCompile("query"), Times: 1})
	if answer := f.query(f.job, `{viewer{login}}`); !strings.HasPrefix(answer, `{"errors":[{"message":"You have exceeded a secondary rate limit.`) {
		t.Errorf("got %s, want the status 200 and an error with no type", answer)
	}
}
