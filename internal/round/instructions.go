package round

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/task"
)

const (
	graphFile     = "graphify-out/graph.json"
	maxImportHops = 5
)

// instructions come from the default branch alone: a pull request must not write its own rules.
func (j *job) instructions(ctx context.Context, touched []string) (string, error) {
	configured := cleanPaths(slices.Concat(j.Config.Agent.Standards, []string{j.Config.Agent.Rubric}))
	paths := slices.Concat(configured, prompt.InstructionFiles(touched))
	files, err := j.work.ReadTrusted(ctx, paths)
	if err != nil {
		return "", err
	}
	var rubric string
	var documents []prompt.Document
	for _, name := range paths {
		switch content, exists := files[name]; {
		case exists && name == path.Clean(j.Config.Agent.Rubric):
			rubric = content
		case exists:
			documents = append(documents, prompt.Document{Path: name, Text: content})
		case slices.Contains(configured, name):
			j.Log.Warn("The config names " + name + " under `agent`, but the default branch has no such file")
		}
	}
	if documents, err = j.withImports(ctx, documents); err != nil {
		return "", err
	}
	switch review := j.task.Review; {
	case review != nil && review.Rubric != "":
		rubric, err = j.readRequired(ctx, path.Clean(review.Rubric), "reviewers[].rubric")
	case j.kind == prompt.Score:
		rubric = "" // agent.rubric says what to fix, and nothing about scores
	}
	instructions, overflow := j.kind.Instructions(rubric, documents, j.box.Path(j.overflowFile()))
	return instructions, errors.Join(err, os.WriteFile(j.overflowFile(), []byte(overflow), 0o600))
}

// overflowFile is outside the work tree, whose git directory setup could have changed.
func (j *job) overflowFile() string { return filepath.Join(j.dir, "more-rules.md") }

// withImports puts after each document those that it imports, each file once. It runs git once for each hop.
func (j *job) withImports(ctx context.Context, documents []prompt.Document) ([]prompt.Document, error) {
	asked := map[string]bool{}
	for _, d := range documents {
		asked[d.Path] = true
	}
	for range maxImportHops {
		var wanted []string
		imports := map[string][]string{}
		for _, d := range documents {
			for _, name := range d.Imports() {
				if !asked[name] {
					asked[name], wanted, imports[d.Path] = true, append(wanted, name), append(imports[d.Path], name)
				}
			}
		}
		files, err := j.work.ReadTrusted(ctx, wanted)
		if err != nil || len(files) == 0 {
			return documents, err
		}
		var all []prompt.Document
		for _, d := range documents {
			all = append(all, d)
			for _, name := range imports[d.Path] {
				if content := files[name]; content != "" && !strings.Contains(content, "\x00") {
					all = append(all, prompt.Document{Path: name, Text: content})
				}
			}
		}
		documents = all
	}
	return documents, nil
}

// readRequired reads a file of the default branch that the round would be wrong without.
func (j *job) readRequired(ctx context.Context, file, key string) (string, error) {
	files, err := j.work.ReadTrusted(ctx, []string{file})
	if err == nil && len(files) == 0 {
		err = stopf(task.SetupFailed, "`%s` in the config is `%s`, and `%s` has no such file: add it there, or remove the key.",
			key, file, j.task.Trusted.Branch)
	}
	return files[file], err
}

// instructionFiles lists what the config has the agent obey, in any kind of round. No patch may touch them.
func instructionFiles(c config.Config) []string {
	files := slices.Concat(c.Agent.Standards, []string{c.Agent.Rubric, c.Issues.Prompt})
	for _, r := range c.Reviewers {
		files = append(files, r.Rubric)
	}
	return cleanPaths(files)
}

func cleanPaths(names []string) []string {
	var paths []string
	for _, name := range names {
		if name != "" {
			paths = append(paths, path.Clean(name))
		}
	}
	return paths
}

// findGraph reports whether to point the agent to graphify's graph.
// A review does not insist on one, since it may take setup to build it.
func (j *job) findGraph() (bool, error) {
	info, err := fs.Stat(j.work.Files(), graphFile)
	exists := err == nil && info.Mode().IsRegular()
	if !exists && j.Config.Agent.Graphify == config.GraphifyAlways && !j.kind.ReadOnly() {
		return false, stopf(task.SetupFailed, "`agent.graphify` is `always`, and there is no `%s`: "+
			"commit it, build it in `setup`, or set `agent.graphify: auto`.", graphFile)
	}
	return exists && j.Config.Agent.Graphify != config.GraphifyOff, nil
}
