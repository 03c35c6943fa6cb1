package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/round/detect"
)

// readProfiles makes `qa` of the one list of pre-commit commands that is this project's.
func readProfiles(profiles *section) {
	chosen := chooseProfile(profiles.keys(), profiles.project)
	for _, name := range profiles.keys() {
		if name != chosen {
			profiles.take(name, "", "it is for another project; import again in that one's checkout")
			continue
		}
		var commands []any
		for _, step := range profiles.list(name, "cmd") {
			if command, ok := step.take("cmd", "qa", ""); ok {
				commands = append(commands, command)
			}
			step.take("if", "", fmt.Sprintf("the command always runs here; if it must not, test for %.80q in qa itself", fmt.Sprint(step.fields["if"])))
		}
		if len(commands) > 0 {
			profiles.set(name, "qa", commands)
		} else {
			profiles.Notes = append(profiles.Notes, Note{Key: profiles.prefix + name, Remark: "it has no command, so qa is detected"})
		}
	}
}

// chooseProfile goes by the repository's name, then by its package manager. Outside any project, a lone profile is meant.
func chooseProfile(names []string, project Project) string {
	plan := detect.Project(project.Files)
	commands := strings.Fields(strings.Join(slices.Concat(plan.Setup, plan.QA), " "))
	wanted := []string{project.Name, path.Base(project.Name)}
	for _, manager := range []string{"pnpm", "yarn", "npm"} {
		if slices.Contains(commands, manager) {
			wanted = append(wanted, "default-"+manager)
		}
	}
	for _, want := range wanted {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, want) }); i >= 0 {
			return names[i]
		}
	}
	if len(names) == 1 && (len(commands) == 0 || project.Detached) {
		return names[0]
	}
	return ""
}
