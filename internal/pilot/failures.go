package pilot

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/pr-autopilot/internal/cilog"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/workflow"
)

// logs keeps the job logs that a visit has fetched, on disk, since they can be of any size.
type logs struct {
	mu   sync.Mutex
	read map[pull.CheckID]jobLog
}

type jobLog struct {
	cilog.Digest
	file string
}

func (l *logs) remove() {
	for _, log := range l.read {
		_ = os.Remove(log.file) // the runner clears its temporary folder too
	}
}

// readLog fetches a job's log once. One that has expired costs only the excerpt.
func (v *visit) readLog(ctx context.Context, job pull.CheckID) jobLog {
	v.logs.mu.Lock()
	log, known := v.logs.read[job]
	v.logs.mu.Unlock()
	if known {
		return log
	}
	log, err := v.downloadLog(ctx, job)
	if err != nil {
		v.Log.Info(fmt.Sprintf("job %d has no log to read: %v", job, err))
	}
	v.logs.mu.Lock()
	defer v.logs.mu.Unlock()
	if v.logs.read == nil {
		v.logs.read = map[pull.CheckID]jobLog{}
	}
	v.logs.read[job] = log
	return log
}

const downloadTime = 5 * time.Minute

func (p *Pilot) downloadLog(ctx context.Context, job pull.CheckID) (jobLog, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	body, err := p.GitHub.Log(ctx, job)
	if err != nil {
		return jobLog{}, err
	}
	defer func() { _ = body.Close() }()
	file, err := os.CreateTemp(p.TempDir, "pr-autopilot-*.log")
	if err != nil {
		return jobLog{}, err
	}
	defer func() { _ = file.Close() }()
	digest, err := cilog.Read(io.TeeReader(body, file), cilog.Budget)
	if err != nil {
		_ = os.Remove(file.Name())
		return jobLog{}, err
	}
	return jobLog{Digest: digest, file: file.Name()}, nil
}

// failures gathers what the agent needs to repair the checks. Those that failed
// alike, as the legs of a matrix do, become one.
func (v *visit) failures(ctx context.Context, checks []pull.Check) []task.Failure {
	each := make([]task.Failure, len(checks))
	var group errgroup.Group
	group.SetLimit(github.SideBySide)
	for i, c := range checks {
		group.Go(func() error { each[i] = v.failure(ctx, c); return nil })
	}
	_ = group.Wait()

	var distinct []task.Failure
	for _, f := range each {
		i := slices.IndexFunc(distinct, func(other task.Failure) bool {
			return f.Excerpt != "" && f.Step == other.Step && cilog.Alike(f.Excerpt, other.Excerpt)
		})
		if i < 0 {
			distinct = append(distinct, f)
		} else {
			distinct[i].Names = append(distinct[i].Names, f.Names...)
		}
	}
	return distinct
}

func (v *visit) failure(ctx context.Context, c pull.Check) task.Failure {
	said := slices.DeleteFunc([]string{c.Title, c.Summary, c.Text}, func(s string) bool { return s == "" })
	f := task.Failure{Names: []string{c.Name}, URL: c.URL, Summary: strings.Join(said, "\n\n")}
	if c.Workflow.Run != 0 {
		log := v.readLog(ctx, c.ID)
		f.Excerpt, f.LogFile = log.Excerpt, log.file
	}
	if c.Node == "" {
		return f // a commit status has no more to give
	}
	detail, err := v.GitHub.Detail(ctx, c, v.snap.Head.Commit)
	if err != nil {
		v.Log.Info(err.Error())
	}
	f.Annotations, f.Step = detail.Annotations, detail.Step
	f.Command = workflow.Command(detail.Workflow, c.Name, detail.Step)
	return f
}
