package hub_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-github/v66/github"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

// A fixture is a hub with one pull request, which adds the file greet.sh.
type fixture struct {
	*hub.Hub
	t    *testing.T
	pull *forge.Pull
	job  *forge.Token
}

func start(t *testing.T) *fixture {
	t.Helper()
	h, err := hub.Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		h.Close()
		if err := errors.Join(h.TakeProblems()...); err != nil {
			t.Error(err)
		}
	})
	f := &fixture{Hub: h, t: t, job: h.Mint(forge.JobToken, forge.ActionsBot, forge.JobGrants())}
	h.Seed("main", f.commit(nil, gitrepo.Write("README.md", "Widgets\n")))
	h.Seed("feature", f.commit([]string{h.Branch("main")}, gitrepo.Write("greet.sh", "one\ntwo\nthree\n")))
	f.pull, err = h.OpenPull(f.as(forge.Author), forge.Proposal{Title: "Greet", HeadRef: "feature", BaseRef: "main"})
	f.check(err)
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) equal(what string, want, got any) {
	f.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (f *fixture) as(login string) *forge.Token {
	token, err := f.As(login)
	f.check(err)
	return token
}

func (f *fixture) commit(parents []string, edits ...gitrepo.Edit) string {
	id, err := f.Git.Create(gitrepo.Draft{Parents: parents, Edits: edits, Author: f.AuthorLine(f.Account(forge.Author)), Message: "Change"})
	f.check(err)
	return id
}

func (f *fixture) push(branch, path, data string) {
	f.Lock()
	defer f.Unlock()
	f.check(f.Push(f.as(forge.Author), branch, f.commit([]string{f.Branch(branch)}, gitrepo.Write(path, data))))
}

func (f *fixture) review(notes ...forge.Note) {
	review := forge.Submission{Verdict: forge.Commented, Commit: f.pull.Head, Notes: notes}
	f.check(f.Submit(f.as("coderabbitai[bot]"), f.pull, review))
}

func (f *fixture) client(secret string) *github.Client {
	client, err := github.NewClient(nil).WithAuthToken(secret).WithEnterpriseURLs(f.ServerURL, f.ServerURL)
	f.check(err)
	return client
}

// query returns the answer's JSON, in which keys are sorted.
func (f *fixture) query(token *forge.Token, query string) string {
	f.t.Helper()
	client := f.client(token.Secret)
	request, err := client.NewRequest(http.MethodPost, f.GraphQLURL(), map[string]string{"query": query})
	f.check(err)
	var answer json.RawMessage
	if _, err := client.Do(f.t.Context(), request, &answer); err != nil {
		return err.Error()
	}
	return string(answer)
}

func (f *fixture) queryPull(fields string) string {
	f.t.Helper()
	answer := f.query(f.job, `{repository(owner:"acme",name:"widgets"){pullRequest(number:1){`+fields+`}}}`)
	return strings.TrimSuffix(strings.TrimPrefix(answer, `{"data":{"repository":{"pullRequest":`), "}}}")
}

func (f *fixture) wantProblem(text string) {
	f.t.Helper()
	if err := errors.Join(f.TakeProblems()...); err == nil || !strings.Contains(err.Error(), text) {
		f.t.Errorf("reported %v, want a problem with %q", err, text)
	}
}

func statusOf(err error) int {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return refusal.Response.StatusCode
	}
	return 0
}
