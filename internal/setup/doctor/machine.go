package doctor

import (
	"cmp"
	"context"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/round/detect"
	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/sandbox"
	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/task"
)

// lastLines is how much of a failure's output is shown.
const lastLines = 20

func (e *exam) checkSandbox(ctx context.Context) {
	if e.config.Sandbox.Mode == config.SandboxOff {
		e.found(Warning, "It is off, so a pull request's code can reach the job's secrets").fix("Take `sandbox.mode` out of the config")
		return
	}
	// Asking for a sandbox would install one.
	if _, installed := machine.Environ(e.Round.Environ).Find("bwrap"); !installed {
		e.found(Unseen, "This machine has no bubblewrap, which only `run` and `ship` need here; a Linux runner installs its own")
		return
	}
	if _, err := sandbox.Ensure(ctx, e.Round.Environ, e.Round.Log); err != nil {
		e.found(Warning, "It does not work on this machine, so `run` and `ship` will not; the runner's cannot be seen").fix("%v", err)
		return
	}
	e.found(OK, "It works on this machine; the runner's cannot be seen")
}

func (e *exam) checkScripts(ctx context.Context) {
	var detected detect.Plan
	if e.Checkout != nil {
		detected = detect.Project(e.Checkout)
	}
	prepare, qa := setup.Scripts(e.config, detected)
	named := strings.ReplaceAll(qa, "\n", "; ")
	switch {
	case e.Checkout == nil && (qa == "" || e.Rehearse && prepare == ""):
		e.found(Unseen, "What the config leaves out is detected from the files; run doctor in a checkout to see it")
	case qa == "":
		e.found(Warning, "No QA command is set or detected, so fixes are pushed untested").fix("Set `qa` in %s", e.ConfigPath)
	case !e.Rehearse:
		e.found(Unseen, "`%s` was not run; `pr-autopilot doctor --qa` runs it in the sandbox", named)
	default:
		switch stop, err := e.rehearse(ctx, prepare, qa); {
		case err != nil:
			e.found(Unseen, "They could not be run here: %v", err)
		case stop != nil:
			lines := strings.Split(strings.TrimSpace(cmp.Or(stop.Output, stop.Reason)), "\n")
			e.found(Failure, "They do not pass on %s, in the sandbox:\n%s", e.branch(), strings.Join(lines[max(0, len(lines)-lastLines):], "\n")).
				fix("Correct `setup` or `qa` in %s. The sandbox has none of your files but the toolchains", e.ConfigPath)
		default:
			e.found(OK, "`%s` passes on %s, in the sandbox. It could reach any public host here; in a round, only registries and `sandbox.allowHosts`", named, e.branch())
		}
	}
}

// rehearse runs scripts as the setup of a round with nothing to do, which needs no model and pushes nothing.
func (e *exam) rehearse(ctx context.Context, scripts ...string) (*task.Stop, error) {
	env := e.Round
	env.Config, env.Remote, env.FetchToken = e.config, e.GitHub.Remote(), e.GitHub.Token().Value
	env.Config.Setup = ""
	for _, script := range scripts {
		// Each has a shell of its own, as in a round, so that setup's cd or export does not help QA.
		env.Config.Setup += config.Script("(\ntrap 'echo \"Failed: $BASH_COMMAND\"' ERR\n" + script + "\n)\n")
	}
	env.Config.Limits.SetupTimeout.Duration += env.Config.Limits.QATimeout.Duration
	r, err := round.Open(env)
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }() // the run's own folder is removed after it
	tip := e.Repository.Default
	result, err := r.Run(ctx, task.Task{Head: tip, Base: tip, Trusted: tip})
	return result.Stop, err
}
