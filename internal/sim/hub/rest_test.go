package hub_test

import (
	"errors"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
)

func (f *fixture) comment(secret, body string) (*github.Response, error) {
	_, response, err := f.client(secret).Issues.CreateComment(f.t.Context(), "acme", "widgets", 1, &github.IssueComment{Body: &body})
	return response, err
}

func TestComments(t *testing.T) {
	f := start(t)
	response, err := f.comment(f.job.Secret, "Hello.")
	f.check(err)
	f.equal("the date", f.pull.Comments[0].CreatedAt.Format(http.TimeFormat), response.Header.Get("Date"))
	f.equal("the allowance", 999, response.Rate.Remaining)
	f.equal("a job's comment wakes nobody", true, f.Events[len(f.Events)-1].Silent)

	_, err = f.comment(f.Mint(forge.PersonalToken, forge.Maintainer, forge.FullGrants()).Secret, "Hello.")
	f.check(err)
	f.equal("a person's comment does", false, f.Events[len(f.Events)-1].Silent)

	refused := func(secret, body string) int {
		_, err := f.comment(secret, body)
		return statusOf(err)
	}
	f.equal("a wrong token", 401, refused("wrong", "Hello."))
	f.equal("a read-only token", 403, refused(f.Mint(forge.JobToken, forge.ActionsBot, forge.JobGrants().ReadOnly()).Secret, "Hello."))
	f.equal("too long", 422, refused(f.job.Secret, strings.Repeat("x", 65_537)))
	f.SetLocked(f.as(forge.Maintainer), f.pull.Issue, true)
	f.equal("locked", 403, refused(f.job.Secret, "Hello."))
}

func TestFaults(t *testing.T) {
	f := start(t)
	comments := regexp.MustCompile("POST .*/comments")
	for _, kind := range []hub.FaultKind{hub.BadGateway, hub.BadGatewayAfter} {
		f.Inject(hub.Fault{Kind: kind, Match: comments, Times: 1})
		_, err := f.comment(f.job.Secret, string(kind))
		f.equal("status", 502, statusOf(err))
	}
	if len(f.pull.Comments) != 1 || f.pull.Comments[0].Body != string(hub.BadGatewayAfter) {
		t.Errorf("only the request that failed afterwards should have had an effect, got %v", f.pull.Comments)
	}

	f.Inject(hub.Fault{Kind: hub.SecondaryLimit, Match: comments, Times: 1, RetryAfter: time.Minute})
	_, err := f.comment(f.job.Secret, "Hello.")
	if limit, ok := errors.AsType[*github.AbuseRateLimitError](err); !ok || limit.GetRetryAfter() != time.Minute {
		t.Errorf("got %v, want a secondary rate limit", err)
	}
}

func TestFaultyRequestsAreReported(t *testing.T) {
	f := start(t)
	client, ctx := f.client(f.job.Secret), t.Context()

	_, _, _ = client.Repositories.CreateStatus(ctx, "acme", "widgets", f.pull.Head, &github.RepoStatus{State: new("green")})
	f.wantProblem("state: value is not one of the allowed values")
	_, _, _ = client.Repositories.ListTags(ctx, "acme", "widgets", nil)
	f.wantProblem("does not implement GET")
	_, _, _ = client.Actions.ListRepositoryWorkflowRuns(ctx, "acme", "widgets", &github.ListWorkflowRunsOptions{Actor: "author"})
	f.wantProblem("parameters [actor]")
}

func TestRepositoryOperations(t *testing.T) {
	f := start(t)
	client, ctx := f.client(f.job.Secret), t.Context()

	long := &github.RepoStatus{State: new("success"), Description: new(strings.Repeat("x", 141))}
	_, _, err := client.Repositories.CreateStatus(ctx, "acme", "widgets", f.pull.Head, long)
	f.equal("a long description", 422, statusOf(err))

	_, _, err = client.Issues.AddLabelsToIssue(ctx, "acme", "widgets", 1, []string{"needs-human"})
	f.check(err)
	f.equal("labelled", true, f.pull.HasLabel("needs-human"))

	level, _, err := client.Repositories.GetPermissionLevel(ctx, "acme", "widgets", forge.Stranger)
	f.check(err)
	f.equal("anyone reads a public repository", "read", level.GetPermission())

	f.push("feature", "docs/a.md", "A\n")

	comparison, _, err := client.Repositories.CompareCommits(ctx, "acme", "widgets", "main", "feature", nil)
	f.check(err)
	f.equal("comparison", []any{2, f.Branch("main"), 2}, []any{comparison.GetAheadBy(), comparison.MergeBaseCommit.GetSHA(), len(comparison.Files)})

	dispatch := github.CreateWorkflowDispatchEventRequest{Ref: "main", Inputs: map[string]any{"pr": "1"}}
	_, err = client.Actions.CreateWorkflowDispatchEventByFileName(ctx, "acme", "widgets", "pr-autopilot.yml", dispatch)
	f.check(err)
	event := f.Events[len(f.Events)-1]
	f.equal("a dispatch wakes, even from a job", []any{"workflow_dispatch", false}, []any{event.Name, event.Silent})
}

func TestRunsAndLogs(t *testing.T) {
	f := start(t)
	client, ctx := f.client(f.job.Secret), t.Context()
	startRun := func(workflow string) *forge.Run {
		return f.StartRun(f.Workflow(workflow), "pull_request", f.Account(forge.Author), f.pull.Head, "feature")
	}
	f.Park(startRun("Lint"))
	run := startRun("CI")
	job := f.ReportCheck(run.Suite, forge.Report{Name: "test", Outcome: forge.Failure, Log: "FAIL TestGreet\n"})
	f.equal("Actions raises no check_suite", "workflow_run", f.Events[len(f.Events)-1].Name)

	runs, _, err := client.Actions.ListRepositoryWorkflowRuns(ctx, "acme", "widgets", &github.ListWorkflowRunsOptions{HeadSHA: f.pull.Head})
	f.check(err)
	f.equal("conclusions", []string{"failure", "action_required"}, []string{runs.WorkflowRuns[0].GetConclusion(), runs.WorkflowRuns[1].GetConclusion()})
	f.equal("a parked run is no suite", `{"commits":{"nodes":[{"commit":{"checkSuites":{"totalCount":1}}}]}}`,
		f.queryPull(`commits(last:1){nodes{commit{checkSuites{totalCount}}}}`))

	link, _, err := client.Actions.GetWorkflowJobLogs(ctx, "acme", "widgets", job.ID, 0)
	f.check(err)
	download := func(with *http.Client) string {
		response, err := with.Get(link.String())
		f.check(err)
		defer response.Body.Close()
		log, err := io.ReadAll(response.Body)
		f.check(err)
		return string(log)
	}
	if log := download(http.DefaultClient); !strings.Contains(log, "Z FAIL TestGreet\n") {
		t.Errorf("the log is %q", log)
	}
	download(client.Client())
	f.wantProblem("a token was sent to the host of the job logs")

	_, err = client.Actions.RerunFailedJobsByID(ctx, "acme", "widgets", run.ID)
	f.check(err)
	f.equal("after a rerun", []any{2, forge.Queued, 2}, []any{run.Attempt, run.Suite.Outcome(), len(f.ChecksOn(f.pull.Head))})
}

func TestAppTokenLastsAnHour(t *testing.T) {
	f := start(t)
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(restapi.AppPrivateKey()))
	f.check(err)
	app := func(life time.Duration) *github.Client {
		claims := jwt.MapClaims{"iss": strconv.Itoa(restapi.AppID), "iat": f.Now().Unix(), "exp": f.Now().Add(life).Unix()}
		signed, err := jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(key)
		f.check(err)
		return f.client(signed)
	}
	_, _, err = app(11*time.Minute).Apps.FindRepositoryInstallation(t.Context(), "acme", "widgets")
	f.equal("a JWT that lives too long", 401, statusOf(err))

	installation, _, err := app(time.Minute).Apps.FindRepositoryInstallation(t.Context(), "acme", "widgets")
	f.check(err)
	token, _, err := app(time.Minute).Apps.CreateInstallationToken(t.Context(), installation.GetID(), nil)
	f.check(err)
	_, err = f.comment(token.GetToken(), "Hello.")
	f.check(err)
	f.Advance(time.Hour)
	_, err = f.comment(token.GetToken(), "Hello.")
	f.equal("an hour later", 401, statusOf(err))
}

func TestStatusEventNamesItsBranch(t *testing.T) {
	f := start(t)
	f.check(f.SetStatus(f.as("other-ci[bot]"), &forge.Status{Commit: f.pull.Head, Context: "test", State: "success"}))
	f.equal("branches", []forge.JSON{{"name": "feature", "commit": forge.JSON{"sha": f.pull.Head}}}, f.Events[len(f.Events)-1].Payload["branches"])
}
