package round

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/org/pr-autopilot/internal/round/prompt"
	"github.com/org/pr-autopilot/internal/round/sandbox"
	"github.com/org/pr-autopilot/internal/task"
)

// listItems puts conflicts first: nothing builds until they are settled.
func (j *job) listItems(ctx context.Context) error {
	for i, c := range j.conflicts {
		conflict, err := j.work.Explain(ctx, c)
		if err != nil {
			return err
		}
		j.items = append(j.items, task.Item{ID: fmt.Sprint("M", i+1), Conflict: &conflict})
	}
	for i, failure := range j.task.Failures {
		if info, err := os.Stat(failure.LogFile); err != nil || !info.Mode().IsRegular() {
			failure.LogFile = ""
		} else if failure.LogFile, err = filepath.Abs(failure.LogFile); err != nil {
			return err
		}
		j.items = append(j.items, task.Item{ID: fmt.Sprint("C", i+1), Failure: &failure})
	}
	for i, finding := range j.task.Findings {
		j.items = append(j.items, task.Item{ID: fmt.Sprint("F", i+1), Finding: &finding})
	}
	return nil
}

// logMounts show the agent the logs that its brief names.
func (j *job) logMounts() []sandbox.Mount {
	var mounts []sandbox.Mount
	for _, item := range j.items {
		if item.Failure != nil && item.Failure.LogFile != "" {
			mounts = append(mounts, sandbox.Mount{Path: item.Failure.LogFile})
		}
	}
	return mounts
}

// brief gathers what the agent is told: its standing instructions, and the first message.
func (j *job) brief(ctx context.Context) (instructions, message string, err error) {
	b := prompt.Brief{
		Task: j.task, Items: j.items, Revisions: j.work.Revisions,
		QA: j.qa.text, Relocked: j.lockFiles, Merging: j.work.Merging(),
	}
	var places []string
	for _, finding := range j.task.Findings {
		places = append(places, finding.At.Path)
	}
	if b.Code, err = j.work.Read(ctx, string(j.work.Head), places); err != nil {
		return "", "", err
	}
	if b.Changed, err = j.work.ChangedFiles(ctx); err != nil {
		return "", "", err
	}
	instructions, err = j.instructions(ctx, slices.Concat(b.Changed, places))
	return instructions, j.Secrets.Redact(b.String()), err
}

// instructions come from the default branch alone: a pull request must not write its own rules.
func (j *job) instructions(ctx context.Context, touched []string) (string, error) {
	configured := j.configuredInstructions()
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
	return prompt.Instructions(rubric, documents), nil
}

func (j *job) configuredInstructions() []string {
	var paths []string
	for _, name := range slices.Concat(j.Config.Agent.Standards, []string{j.Config.Agent.Rubric}) {
		if name != "" {
			paths = append(paths, path.Clean(name))
		}
	}
	return paths
}
