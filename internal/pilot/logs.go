package pilot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"

	"github.com/org/pr-autopilot/internal/cilog"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
)

type logSource interface {
	Log(ctx context.Context, job pull.JobID) (io.ReadCloser, error)
}

// jobLogs keeps the logs that a visit has fetched, on disk, since they can be of any size.
type jobLogs struct {
	github logSource
	dir    string
	log    *slog.Logger

	mu      sync.Mutex
	fetched map[pull.JobID]jobLog
}

type jobLog struct {
	cilog.Digest
	file string
}

// get fetches a job's log once. One that has expired costs only the excerpt, but a rate limit will pass.
func (l *jobLogs) get(ctx context.Context, job pull.JobID) (jobLog, error) {
	l.mu.Lock()
	got, known := l.fetched[job]
	l.mu.Unlock()
	if known {
		return got, nil
	}
	got, err := l.download(ctx, job)
	if github.Is(err, github.RateLimited) {
		return got, err
	} else if err != nil {
		l.log.Info(fmt.Sprintf("job %d has no log to read: %v", job, err))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fetched[job] = got
	return got, nil
}

func (l *jobLogs) download(ctx context.Context, job pull.JobID) (jobLog, error) {
	body, err := l.github.Log(ctx, job)
	if err != nil {
		return jobLog{}, err
	}
	defer func() { _ = body.Close() }()
	file, err := os.CreateTemp(l.dir, "pr-autopilot-*.log")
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

func (l *jobLogs) remove() {
	for _, got := range l.fetched {
		_ = os.Remove(got.file) // the runner clears its temporary folder too
	}
}
