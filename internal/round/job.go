package round

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/org/pr-autopilot/internal/round/gate"
	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/round/sandbox"
	"github.com/org/pr-autopilot/internal/round/workspace"
	"github.com/org/pr-autopilot/internal/task"
)

// job is the work on one head. A replay gets a job of its own, so that
// setup's secrets never meet a file that the agent wrote.
type job struct {
	Env
	task   task.Task
	kind   prompt.Kind
	dir    string
	policy gate.Policy

	work   *workspace.Workspace
	box    *sandbox.Box
	egress *proxy.Egress
	ports  []int

	changed   []string         // by the pull request
	template  *prompt.Template // nil unless an issue has one
	setup, qa script
	conflicts []workspace.Conflict // for the agent
	lockFiles []workspace.Conflict // for their tools
	items     []task.Item

	patch       workspace.Patch
	verdicts    map[string]task.Verdict // by item
	description string                  // of an issue's pull request
	result      task.Result
}

func (r *Round) newJob(t task.Task) (*job, error) {
	j := &job{Env: r.env, task: t, kind: prompt.KindOf(t), dir: filepath.Join(r.dir, strconv.Itoa(len(r.jobs)+1))}

	j.policy = gate.Policy{Gate: j.Config.Gate, Allowed: t.Allowed, Secrets: j.Secrets}
	j.policy.ProtectedPaths = slices.Concat(j.policy.ProtectedPaths, instructionFiles(j.Config))

	named := proxy.Hosts(slices.Concat(machine.Environ(j.Environ).MirrorHosts(), j.Config.Sandbox.AllowHosts))
	j.egress = proxy.NewEgress(j.Environ, named)
	j.ports = slices.Compact(slices.Sorted(slices.Values(slices.Concat(j.Config.Sandbox.Ports, named.LoopbackPorts()))))

	var err error
	if j.work, err = workspace.New(j.dir, j.Remote, j.Environ); err != nil {
		return nil, err
	}
	j.work.MayConvert = func(file string) bool { return mayConvert(t, file) }
	r.jobs = append(r.jobs, j)
	return j, nil
}

func (j *job) run(ctx context.Context) error {
	install := j.newInstall(ctx)
	defer install.abandon()
	needsAgent := j.kind != prompt.Repair || len(j.task.Findings)+len(j.task.Failures) > 0
	if needsAgent {
		if err := install.start(); err != nil {
			return err
		}
	}
	if err := j.prepare(ctx); err != nil {
		return err
	}
	if !needsAgent && len(j.conflicts) == 0 {
		if err := j.verify(ctx, answer{}); err != nil {
			return err
		}
		return j.commit(ctx)
	}
	program, err := install.wait()
	if err != nil {
		return err
	}
	if err := j.converse(ctx, program); err != nil {
		return err
	}
	return j.commit(ctx)
}

func (j *job) changesNothing() bool { return j.patch.Diff == "" && !j.work.Merging() }

// conclude turns how a job ended into its result.
func (j *job) conclude(ctx context.Context, err error) (task.Result, error) {
	if j.result.Patch = j.patch.Diff; j.work.Merging() && j.patch.Diff != "" {
		// Only we have the half-merged tree that the agent's own change applies to.
		if whole, err := j.work.FromHead(context.WithoutCancel(ctx), j.patch); err == nil {
			j.result.Patch, j.result.PatchMerges = whole, j.work.Base
		}
	}
	j.result.BlockedHosts = slices.Compact(slices.Sorted(slices.Values(append(j.result.BlockedHosts, j.egress.Blocked()...))))
	if s, ok := errors.AsType[*stop](err); ok {
		s.Reason, s.Output = j.Secrets.Redact(s.Reason), j.Secrets.Redact(s.Output)
		j.result.Stop = &s.Stop
		return j.result, nil
	}
	return j.result, err
}
