package world

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const maxSummary = 1 << 20

var (
	maskCommand = regexp.MustCompile(`(?m)^\s*::add-mask::.*\n?`)
	panicked    = regexp.MustCompile(`(?m)^goroutine \d+ .*\[running\]:`)
)

// Log is what the job printed, without the commands that register secrets with the runner.
func (j *Job) Log() string { return maskCommand.ReplaceAllString(j.Stdout+j.Stderr, "") }

// collect reads the files that a step hands to the runner.
func (j *Job) collect(dir string) error {
	summary, summaryErr := os.ReadFile(filepath.Join(dir, "summary"))
	outputs, outputsErr := os.ReadFile(filepath.Join(dir, "output"))
	if err := errors.Join(summaryErr, outputsErr); err != nil {
		return err
	}
	if j.Summary = string(summary); len(summary) > maxSummary {
		return fmt.Errorf("the job summary has %d bytes; the runner drops one over %d", len(summary), maxSummary)
	}
	var err error
	if j.Outputs, err = parseOutputs(string(outputs)); err != nil || j.Outputs["patch"] == "" {
		return err
	}
	patch, err := os.ReadFile(j.Outputs["patch"])
	j.Patch = string(patch)
	return err
}

// checkLeftovers reports what a job left on the runner, other than a patch or the binary that action.yml built.
// One that was killed could not clean up.
func (j *Job) checkLeftovers(dir string) error {
	for _, folder := range []string{"temp", "workspace"} {
		entries, err := os.ReadDir(filepath.Join(dir, folder))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if j.ExitCode >= 0 && filepath.Ext(entry.Name()) != ".patch" && entry.Name() != "pr-autopilot" {
				return fmt.Errorf("the job left %s in the runner's %s folder", entry.Name(), folder)
			}
		}
	}
	return nil
}

// parseOutputs reads "name=value" lines and "name<<DELIMITER" blocks. Whichever mark comes first in a line decides.
func parseOutputs(text string) (map[string]string, error) {
	outputs := map[string]string{}
	for lines := strings.Split(text, "\n"); len(lines) > 0; {
		line := lines[0]
		lines = lines[1:]
		name, delimiter, isBlock := strings.Cut(line, "<<")
		switch {
		case line == "":
		case strings.Contains(name, "="):
			name, value, _ := strings.Cut(line, "=")
			outputs[name] = value
		case isBlock && slices.Contains(lines, delimiter):
			end := slices.Index(lines, delimiter)
			outputs[name], lines = strings.Join(lines[:end], "\n"), lines[end+1:]
		default:
			return nil, fmt.Errorf("the runner cannot read this line of GITHUB_OUTPUT: %q", line)
		}
	}
	return outputs, nil
}
