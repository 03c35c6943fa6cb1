package round

import (
	"context"
	"strings"

	"github.com/org/pr-autopilot/internal/round/detect"
	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/task"
)

// script is setup or QA.
type script detect.Script

func (j *job) chooseScripts() {
	setup, qa := detect.Project(j.work.Files()).Under(string(j.Config.Setup), string(j.Config.QA))
	j.setup, j.qa = script(setup), script(qa)
}

// String names a script in a sentence.
func (s script) String() string {
	first, _, more := strings.Cut(s.Text, "\n")
	if more {
		first += " …"
	}
	return "`" + first + "`"
}

// remedy is what to do about a script that we guessed.
func (s script) remedy(key string) string {
	if s.Detected {
		return "; it was detected, and `" + key + "` in the config replaces it"
	}
	return ""
}

func (j *job) runSetup(ctx context.Context) error {
	if j.setup.Text == "" {
		return nil
	}
	j.Log.Info("Running setup: " + j.setup.String())
	c := j.place(proxy.PublicHosts)
	c.Env = j.SetupEnv
	o, err := j.shellIn(ctx, c, j.setup.Text, j.Config.Limits.SetupTimeout.Duration)
	if err != nil || o.passed() {
		return err
	}
	return o.stop(task.SetupFailed, "Setup ("+j.setup.String()+")", j.setup.remedy("setup"))
}

func (j *job) settle(ctx context.Context) error {
	if j.setup.Text == "" {
		return nil
	}
	if err := j.scrub(ctx); err != nil {
		return err
	}
	return j.work.Settle(ctx)
}

// checkQACanStart looks for QA's programs without running it, which could take minutes.
func (j *job) checkQACanStart(ctx context.Context) error {
	commands := []string{j.qa.Text}
	if j.qa.Detected {
		commands = strings.Split(j.qa.Text, "\n")
	}
	for _, command := range commands {
		program := detect.Program(command)
		if program == "" || j.box.SurelyHas(program) {
			continue
		}
		o, err := j.shell(ctx, ".", "command -v -- "+program)
		if err != nil {
			return err
		}
		if !o.passed() {
			return stopf(task.SetupFailed, "QA cannot start, since there is no `%s`: install it in `setup` or in an earlier step of the workflow%s.",
				program, j.qa.remedy("qa"))
		}
	}
	return nil
}
