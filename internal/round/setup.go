package round

import (
	"context"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/detect"
	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/task"
)

// script is setup or QA.
type script struct {
	text     string // empty if there is none
	detected bool
}

func (j *job) chooseScripts() {
	plan := detect.Project(j.work.Files())
	choose := func(configured config.Script, detected []string) script {
		if text := strings.TrimSpace(string(configured)); text != "" {
			return script{text: text}
		}
		return script{text: strings.Join(detected, "\n"), detected: true}
	}
	j.setup, j.qa = choose(j.Config.Setup, plan.Setup), choose(j.Config.QA, plan.QA)
}

// String names a script in a sentence.
func (s script) String() string {
	first, _, more := strings.Cut(s.text, "\n")
	if more {
		first += " …"
	}
	return "`" + first + "`"
}

// remedy is what to do about a script that we guessed.
func (s script) remedy(key string) string {
	if s.detected {
		return "; it was detected, and `" + key + "` in the config replaces it"
	}
	return ""
}

func (j *job) runSetup(ctx context.Context) error {
	if j.setup.text == "" {
		return nil
	}
	j.Log.Info("Running setup: " + j.setup.String())
	c := j.place(proxy.PublicHosts)
	c.Env = j.SetupEnv
	o, err := j.shellIn(ctx, c, j.setup.text, j.Config.Limits.SetupTimeout.Duration)
	if err != nil || o.passed() {
		return err
	}
	return o.stop(task.SetupFailed, "Setup ("+j.setup.String()+")", j.setup.remedy("setup"))
}

func (j *job) settle(ctx context.Context) error {
	if j.setup.text == "" {
		return nil
	}
	if err := j.scrub(ctx); err != nil {
		return err
	}
	return j.work.Settle(ctx)
}

// checkQACanStart looks for QA's programs without running it, which could take minutes.
func (j *job) checkQACanStart(ctx context.Context) error {
	commands := []string{j.qa.text}
	if j.qa.detected {
		commands = strings.Split(j.qa.text, "\n")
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
