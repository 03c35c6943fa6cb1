package workflow

import (
	"maps"
	"slices"
	"strings"

	"github.com/rhysd/actionlint"
)

// Command finds what a step runs, given the names under which a check shows
// the job and the step. It is empty if the step is not in the file, or uses an action.
func Command(source, check, step string) string {
	parsed := Parse(source)
	// A job's name may be an expression, so the others are tried after the one that fits.
	var fitting, others []*actionlint.Job
	for _, id := range slices.Sorted(maps.Keys(parsed.Jobs)) {
		if job := parsed.Jobs[id]; isJob(job, check) {
			fitting = append(fitting, job)
		} else {
			others = append(others, job)
		}
	}
	if len(fitting) == 0 {
		fitting = others
	}
	for _, job := range fitting {
		for _, s := range job.Steps {
			if run, ok := s.Exec.(*actionlint.ExecRun); ok && run.Run != nil && isStep(s, run, step) {
				return withDirectory(run, job.Defaults, parsed.Defaults)
			}
		}
	}
	return ""
}

func isJob(job *actionlint.Job, check string) bool {
	name := job.ID.Value
	if job.Name != nil {
		name = job.Name.Value
	}
	// A matrix leg is named "job (values)".
	return fits(name, check) || strings.HasPrefix(check, name+" (")
}

func isStep(s *actionlint.Step, run *actionlint.ExecRun, shown string) bool {
	if s.Name != nil {
		return fits(s.Name.Value, shown)
	}
	firstLine, _, _ := strings.Cut(strings.TrimSpace(run.Run.Value), "\n")
	return fits("Run "+firstLine, shown)
}

// fits reports whether a name, in which expressions stand for anything, could be shown as given.
func fits(name, shown string) bool {
	before, rest, hasExpression := strings.Cut(name, "${{")
	if !hasExpression {
		return name == shown
	}
	pieces := strings.Split(rest, "}}")
	return strings.HasPrefix(shown, before) && strings.HasSuffix(shown, pieces[len(pieces)-1])
}

// withDirectory takes the defaults in the order in which they apply.
func withDirectory(run *actionlint.ExecRun, defaults ...*actionlint.Defaults) string {
	dir := run.WorkingDirectory
	for _, d := range defaults {
		if dir == nil && d != nil && d.Run != nil {
			dir = d.Run.WorkingDirectory
		}
	}
	script := strings.TrimSpace(run.Run.Value)
	if dir == nil {
		return script
	}
	return "cd " + dir.Value + "\n" + script
}
