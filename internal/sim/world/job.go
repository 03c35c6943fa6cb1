package world

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

const (
	jobTimeout = 5 * time.Minute
	killDelay  = 10 * time.Second
)

// A Job is one run of the product, in Actions or from a terminal.
type Job struct {
	// Name says how it was started.
	Name           string
	ExitCode       int
	Stdout, Stderr string
	Took           time.Duration
	// PeakKiB is the most memory that the product's own process held, if a Gauge asked.
	PeakKiB int
	// Requests are those that reached GitHub while it ran.
	Requests []hub.Request

	// The rest is set only in Actions.
	Event   *forge.Event
	Outputs map[string]string
	Summary string
	// Patch is the contents of the file that the "patch" output names.
	Patch string
}

// APIRequests counts its requests, git's aside.
func (j *Job) APIRequests() int {
	return len(forge.Filter(j.Requests, func(r hub.Request) bool { return !r.Git }))
}

// CLI runs the command line in dir, as the maintainer would.
func (w *World) CLI(ctx context.Context, dir string, args ...string) (*Job, error) {
	home, err := os.MkdirTemp(w.dir, "home-")
	if err != nil {
		return nil, err
	}
	token := w.Mint(forge.PersonalToken, forge.Maintainer, forge.FullGrants())
	job := &Job{Name: fmt.Sprint("pr-autopilot ", args)}
	env := append(w.baseEnv(home), "GH_TOKEN="+token.Secret, "GH_REPO="+forge.FullName, "ANTHROPIC_API_KEY="+APIKey)
	if err := w.execute(ctx, job, dir, env, args...); err != nil {
		return nil, err
	}
	return job, w.finish(job)
}

// baseEnv holds nothing of the machine's but its PATH.
func (w *World) baseEnv(home string) []string {
	return []string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + home,
		"GORACE=atexit_sleep_ms=0", // or a build with -race takes a second to exit
		"GITHUB_REPOSITORY=" + forge.FullName,
		"GITHUB_SERVER_URL=" + w.ServerURL,
		"GITHUB_API_URL=" + w.APIURL(),
		"GITHUB_GRAPHQL_URL=" + w.GraphQLURL(),
		"RUNNER_TOOL_CACHE=" + w.product.ToolCache,
		"ANTHROPIC_BASE_URL=" + w.Model.URL(),
	}
}

func (w *World) execute(ctx context.Context, job *Job, dir string, env []string, args ...string) error {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(w.gauge.MaxTime, jobTimeout))
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, w.product.Binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, slices.Concat(env, w.Env), &stdout, &stderr
	cmd.Cancel = func() error {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return cmd.Process.Signal(syscall.SIGQUIT) // so that its log shows where it hung
		}
		return cmd.Process.Signal(syscall.SIGTERM)
	}
	cmd.WaitDelay = killDelay

	var err, capErr error
	outer, outerEnded, ended := w.Running, w.ended, make(chan struct{}) // a run can start during another
	w.ended = ended
	w.observe(job, func() {
		w.Lock()
		err = cmd.Start()
		w.Running = cmd.Process
		w.Unlock()
		if err != nil {
			return
		}
		if w.gauge.Memory {
			job.PeakKiB, capErr = w.gauge.watch(cmd.Process)
		}
		err = cmd.Wait()
	})
	w.awaitInner(ended)
	w.Running, w.ended = outer, outerEnded
	close(ended)
	job.ExitCode, job.Stdout, job.Stderr = cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()
	if _, failed := errors.AsType[*exec.ExitError](err); ctx.Err() == nil && (err == nil || failed) {
		return capErr
	}
	return fmt.Errorf("%s: %w", filepath.Base(w.product.Binary), errors.Join(ctx.Err(), err))
}

// awaitInner holds the story back while a run that began during a killed one lives on.
func (w *World) awaitInner(own chan struct{}) {
	for w.ended != own {
		innermost := w.ended
		w.Unlock()
		<-innermost
		w.Lock()
	}
}

// observe gives up the lock while a job runs, and notes its time and its requests.
func (w *World) observe(job *Job, run func()) {
	firstRequest, started := len(w.Requests), time.Now()
	w.Unlock()
	run()
	w.Lock()
	job.Took, job.Requests = time.Since(started), slices.Clone(w.Requests[firstRequest:])
	w.Jobs = append(w.Jobs, job)
}

// finish reports whatever the job did that no scenario may allow.
func (w *World) finish(job *Job) error {
	w.OnJob(job)
	problems := append(w.TakeProblems(), w.leaks(job)...)
	for _, failure := range w.Model.Failures() {
		problems = append(problems, errors.New("the model: "+failure))
	}
	if panicked.MatchString(job.Stderr) {
		problems = append(problems, errors.New("the product panicked"))
	}
	if strings.Contains(job.Stderr, "WARNING: DATA RACE") {
		problems = append(problems, errors.New("the product has a data race"))
	}
	return errors.Join(problems...)
}
