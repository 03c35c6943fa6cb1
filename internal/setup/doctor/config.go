package doctor

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
)

func (e *exam) checkConfig(ctx context.Context) {
	before, source := len(e.findings), e.Repository.Config
	if read := path.Clean(cmp.Or(e.given["config"], config.Path)); e.given != nil && read != e.ConfigPath && !strings.Contains(read, "${{") {
		e.found(Warning, "The workflow reads %s, and %s is the one checked here", read, e.ConfigPath).fix("Run doctor with `--config %s`", read)
	}
	if e.Checkout != nil {
		if local, err := fs.ReadFile(e.Checkout, e.ConfigPath); err == nil && !sameText(string(local), source) {
			source = string(local)
			e.found(Warning, "%s is not as on %s, whose copy counts, and yours is the one checked here", e.ConfigPath, e.branch()).fix("Push it, or pull")
		}
	}
	var err error
	if e.config, err = config.Parse(e.ConfigPath, []byte(source), reviewer.Names()); err != nil {
		e.found(Failure, "%v", err).fix("Correct it; `pr-autopilot validate` checks it offline")
	}
	if e.Repository.ConfigUnread {
		e.found(Failure, "GitHub does not give the text of %s", e.ConfigPath).fix("Save it as UTF-8, and keep it small")
	}

	files := append([]string{e.config.Agent.Rubric, e.config.Issues.Prompt, e.config.Issues.PullTemplate}, e.config.Agent.Standards...)
	for _, r := range e.config.Reviewers {
		files = append(files, r.Rubric)
	}
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return file == "" }) {
		if exists, err := e.GitHub.HasFile(ctx, file); e.sees(err) && !exists {
			e.found(Failure, "It names %s, which is not on %s", file, e.branch()).fix("Push that file, or take it out of the config")
		}
	}
	if base := e.config.Issues.Base; base != "" {
		if branch, err := e.GitHub.Branch(ctx, base); e.sees(err) && branch.Tip == "" {
			e.found(Failure, "`issues.base` is %s, and there is no such branch", base).fix("Make the branch, or change the key")
		}
	}
	if slices.Contains(e.config.Track.Authors, "@me") {
		e.found(Warning, "In Actions, @me in `track.authors` is the workflow's own account").fix("Write %s in its place", e.Repository.Viewer)
	}

	switch {
	case len(e.findings) > before:
	case source == "":
		e.found(OK, "There is no %s, so the defaults apply", e.ConfigPath)
	default:
		e.found(OK, "%s is valid", e.ConfigPath)
	}
}
