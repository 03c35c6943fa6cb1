package round_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/round/sandbox"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
)

const (
	apiKey   = "dummy-model-key"
	gitToken = "dummy-git-token"
	branch   = "fix/AB#12+(ui),v@2"
	deleted  = "\x00deleted"
)

var claudePath string

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == sandbox.InnerCommand {
		os.Exit(sandbox.Inner(os.Args[2:]))
	}
	tools, err := filepath.Abs("../../.cache/tools")
	if err == nil {
		claudePath, err = round.Install(context.Background(), append(os.Environ(), "RUNNER_TOOL_CACHE="+tools), slog.Default())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

type files map[string]string

// fixture is a repository served over HTTP, a scripted model, and a round's surroundings.
type fixture struct {
	*testing.T
	repo  string
	model *model.Server
	env   round.Env
	task  task.Task
	round *round.Round

	ctx    context.Context // the round's
	cancel context.CancelFunc
}

// newFixture commits some files to main, and others to a pull request's branch.
func newFixture(t *testing.T, main, change files) *fixture {
	t.Parallel()
	f := &fixture{T: t, repo: filepath.Join(t.TempDir(), "repo"), model: model.Start(model.Credentials{APIKey: apiKey, OAuthToken: "dummy-oauth"})}
	t.Cleanup(f.model.Close)
	f.ctx, f.cancel = context.WithCancel(t.Context())
	f.write(filepath.Join(f.repo, "README"), "A project.\n")
	f.git("init", "-q", "-b", "main")
	f.git("config", "receive.denyCurrentBranch", "ignore")
	f.git("config", "http.receivepack", "true")
	f.commit("main", main)
	f.git("branch", branch)
	f.commit(branch, change)

	program, err := exec.LookPath("git")
	f.must(err)
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + f.repo, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, token, _ := r.BasicAuth(); token != gitToken {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			http.Error(w, "Invalid username or token.", http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)

	f.env = round.Env{
		Config: config.Default(), Remote: server.URL + "/.git", FetchToken: gitToken,
		Model:      proxy.Upstream{BaseURL: f.model.URL(), APIKey: apiKey},
		Environ:    []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH"), "RUNNER_TEMP=" + t.TempDir()},
		ClaudePath: claudePath,
		Author:     round.Author{Name: "Autopilot", Email: "autopilot@example.com"},
	}
	f.task = task.Task{Number: 7, Title: "Greet people", BudgetUSD: 5}
	return f
}

// newTypo is a pull request with one finding, whose QA passes once the finding is fixed.
func newTypo(t *testing.T) *fixture {
	f := newFixture(t, nil, files{"greet.sh": "echo Helo\n"})
	f.env.Config.QA = "sh greet.sh | grep Hello"
	f.finding("greet.sh", 1, "The greeting is misspelled.")
	return f
}

var fixTypo = model.Write{Path: "greet.sh", Content: "echo Hello\n"}

func answers(outcome task.Outcome, evidence ...model.Place) model.Answer {
	return model.Answer{Summary: "Correct the greeting", Verdicts: []model.Verdict{{Outcome: string(outcome), Explanation: "Because.", Evidence: evidence}}}
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) git(args ...string) string {
	f.Helper()
	cmd := exec.CommandContext(f.Context(), "git", append([]string{"-c", "user.name=Ann", "-c", "user.email=ann@example.com"}, args...)...)
	cmd.Dir, cmd.Env = f.repo, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := cmd.CombinedOutput()
	if err != nil {
		f.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSuffix(string(output), "\n")
}

func (f *fixture) write(path, content string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(path), 0o755))
	f.must(os.WriteFile(path, []byte(content), 0o644))
}

// program puts a shell script first on the round's PATH.
func (f *fixture) program(name, script string) {
	f.Helper()
	dir := f.TempDir()
	f.must(os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	f.env.Environ[0] = strings.Replace(f.env.Environ[0], "PATH=", "PATH="+dir+":", 1)
}

func (f *fixture) commit(on string, change files) pull.Commit {
	f.Helper()
	if f.git("branch", "--list", on) != "" {
		f.git("checkout", "-qf", on)
	}
	for path, content := range change {
		if content == deleted {
			f.must(os.Remove(filepath.Join(f.repo, path)))
		} else {
			f.write(filepath.Join(f.repo, path), content)
		}
	}
	f.git("add", "-A")
	f.git("commit", "-q", "--allow-empty", "-m", "Work on "+on)
	return f.tip(on)
}

func (f *fixture) tip(of string) pull.Commit {
	return pull.Commit(f.git("rev-parse", "refs/heads/"+of))
}

func (f *fixture) finding(path string, line int, text string) {
	f.task.Findings = append(f.task.Findings, pull.Finding{
		ID: pull.FindingID(fmt.Sprint("thread-", len(f.task.Findings)+1)), Author: pull.Actor{Login: "bob"},
		At: pull.Location{Path: path, Line: line}, Commit: f.tip(branch), Remarks: []pull.Remark{{Author: "bob", Text: text}},
	})
}

// try runs a round in which the model must play exactly the given turns.
func (f *fixture) try(turns ...model.Turn) (task.Result, error) {
	f.Helper()
	f.model.Script(turns...)
	f.task.Head, f.task.Base = pull.Ref{Branch: branch, Commit: f.tip(branch)}, pull.Ref{Branch: "main", Commit: f.tip("main")}
	f.task.Trusted = f.task.Base
	if f.task.Issue != nil {
		f.task.Head = pull.Ref{Branch: issueBranch, Commit: f.task.Base.Commit}
	}
	r, err := round.Open(f.env)
	f.must(err)
	f.round = r
	f.Cleanup(func() { f.must(r.Close()) })

	result, err := r.Run(f.ctx, f.task)
	if unused := f.model.Unused(); len(unused) > 0 {
		f.Errorf("unused turns %v; the round ended with %+v, %v", unused, result.Stop, err)
	}
	return result, err
}

func (f *fixture) run(turns ...model.Turn) task.Result {
	f.Helper()
	result, err := f.try(turns...)
	f.must(err)
	if failures := f.model.Failures(); len(failures) > 0 {
		f.Errorf("the model was not asked as scripted: %v", failures)
	}
	return result
}

// deliver runs a round that must succeed, and pushes it.
func (f *fixture) deliver(turns ...model.Turn) task.Result {
	f.Helper()
	result := f.run(turns...)
	if result.Stop != nil {
		f.Fatalf("the round stopped: %+v", result.Stop)
	}
	f.must(f.round.Push(f.Context(), gitToken))
	return result
}

// wantPushed compares the files that the branch's newest commit changes.
func (f *fixture) wantPushed(want files) {
	f.Helper()
	got, tip := files{}, string(f.tip(branch))
	for line := range strings.Lines(f.git("-c", "core.quotepath=false", "diff", "--no-renames", "--name-status", tip+"^", tip)) {
		status, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if got[path] = deleted; status != "D" {
			got[path] = f.git("cat-file", "blob", tip+":"+path) + "\n"
		}
	}
	f.wantEqual(want, got)
}

func (f *fixture) wantStop(result task.Result, cause task.Cause, reason string) {
	f.Helper()
	if result.Stop == nil || result.Stop.Cause != cause || result.Commit != "" || len(result.Verdicts) > 0 {
		f.Fatalf("want only a stop for %s, got %+v and %+v", cause, result.Stop, result)
	}
	f.wantText(result.Stop.Reason, reason)
}

func (f *fixture) wantEqual(want, got any) {
	f.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.Errorf("(-want +got):\n%s", diff)
	}
}

func (f *fixture) wantText(text string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func (f *fixture) lastRequest() model.Request {
	requests := f.model.Requests()
	return requests[len(requests)-1]
}

// toolOutput is all that the agent's tools reported.
func (f *fixture) toolOutput() string {
	var all strings.Builder
	for _, result := range f.lastRequest().Results {
		all.WriteString(result.Text + "\n")
	}
	return all.String()
}
