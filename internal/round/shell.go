package round

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"time"

	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/round/sandbox"
	"github.com/org/pr-autopilot/internal/task"
)

const maxOutput = 8 << 10

// The statuses with which a shell says that it could not start a program.
const (
	statusNotExecutable = 126
	statusNotFound      = 127
)

// outcome is how a script ended.
type outcome struct {
	status   int
	timedOut time.Duration // its limit, if it ran into it
	output   string
}

func (o outcome) passed() bool { return o.status == 0 && o.timedOut == 0 }

// failed reports whether the script ran to its end and said no.
func (o outcome) failed() bool {
	return o.status != 0 && o.timedOut == 0 && o.status != statusNotExecutable && o.status != statusNotFound
}

func (o outcome) String() string {
	if o.timedOut != 0 {
		return fmt.Sprintf("was not done after %s", o.timedOut)
	}
	return fmt.Sprintf("failed with status %d", o.status)
}

// stop blames a script for ending the job.
func (o outcome) stop(cause task.Cause, subject, remedy string) *stop {
	s := stopf(cause, "%s %s%s.", subject, o, remedy)
	s.Output = o.output
	return s
}

// place is the sandbox as the agent and QA have it. Setup reaches further, and may write to the work tree's .git.
func (j *job) place(reach proxy.Reach) sandbox.Command {
	c := sandbox.Command{Dir: j.work.WorkTree, Mounts: []sandbox.Mount{
		{Path: j.work.GitDir},
		{Path: j.work.WorkTree, Writable: true},
		{Path: j.work.View(), Writable: reach == proxy.PublicHosts},
	}}
	if !j.box.Confined() {
		return c
	}
	for _, port := range j.ports {
		c.Services = append(c.Services, sandbox.Service{Port: port, Serve: proxy.Port(port).Serve})
	}
	c.Services = append(c.Services, sandbox.Service{
		Env:   j.egress.Env(),
		Serve: func(ctx context.Context, l net.Listener) { j.egress.Serve(ctx, l, reach) },
	})
	return c
}

// readOnlyPlace is the sandbox as a review has it: nothing to write to in the repository, and no network.
func (j *job) readOnlyPlace() sandbox.Command {
	return sandbox.Command{Dir: j.work.WorkTree, Mounts: []sandbox.Mount{{Path: j.work.GitDir}, {Path: j.work.WorkTree}}}
}

// shell runs a script as QA is run, in a directory of the work tree.
func (j *job) shell(ctx context.Context, dir, text string) (outcome, error) {
	c := j.place(proxy.NamedHosts)
	c.Dir = filepath.Join(c.Dir, dir)
	return j.shellIn(ctx, c, text, j.Config.Limits.QATimeout.Duration)
}

func (j *job) shellIn(ctx context.Context, c sandbox.Command, text string, limit time.Duration) (outcome, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	output := &sandbox.Tail{Limit: maxOutput}
	c.Args = []string{"bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", text}
	c.Stdout, c.Stderr = output, output

	status, err := j.box.Run(limited, c)
	o := outcome{status: status, output: j.Secrets.Redact(output.String())}
	if limited.Err() != nil {
		o.timedOut, err = limit, ctx.Err()
	}
	return o, err
}
