package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/setup/importer"
)

func (in *initializer) printNotes(file string, result importer.Result) {
	in.note("From %s (%s):", in.oneLine(file), result.Tool)
	for _, n := range result.Notes {
		key, remark := in.oneLine(n.Key), in.oneLine(n.Remark)
		switch {
		case n.To == "":
			in.note("  %s  %s: %s", yellow("dropped"), key, remark)
		case n.Key == "":
			in.note("  %s  %s %s", cyan("mind   "), n.To, remark)
		default:
			in.note("  %s  %s", green("carried"), strings.TrimSuffix(key+" -> "+n.To+": "+remark, ": "))
		}
	}
}

// printSurvey says what was found.
func (in *initializer) printSurvey(qa string) {
	var bots []string
	for _, bot := range in.survey.Bots() {
		bots = append(bots, bot.Title)
	}
	noBots := "none on recent pull requests"
	if in.survey.Repository.Name == "" {
		noBots = "not looked for"
	}
	for _, fact := range [][2]string{
		{"Bases", strings.Join(in.survey.Bases, ", ")},
		{"CI", cmp.Or(strings.Join(in.survey.Workflows.CI().Names(), ", "), "none in Actions")},
		{"Setup", cmp.Or(strings.Join(in.survey.Scripts.Setup, "; "), "none detected")},
		{"QA", cmp.Or(strings.ReplaceAll(strings.TrimSpace(qa), "\n", "; "), "none, so fixes would be pushed untested; set `qa` in the config")},
		{"Review bots", cmp.Or(strings.Join(bots, ", "), noBots)},
	} {
		in.say("%s %s", faint(fmt.Sprintf("%-12s", fact[0])), in.oneLine(fact[1]))
	}
}

func (in *initializer) report(plan setup.Plan, files []setup.File) error {
	var paths []string
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	todos := plan.Todos(paths)
	_, qa := setup.Scripts(plan.Config, plan.Scripts)
	if in.asJSON {
		return printJSON(in.Out, struct {
			Files   []setup.File    `json:"files"`
			Minutes setup.Estimate  `json:"minutes"`
			Notes   []importer.Note `json:"notes"`
			QA      string          `json:"qa"`
			Todo    []setup.Todo    `json:"todo"`
		}{files, plan.Estimate(), orEmpty(in.notes), qa, todos})
	}
	if in.yes {
		in.printSurvey(qa)
		in.say("")
	}
	for _, f := range files {
		in.say("%s %s", green(fmt.Sprintf("%-12s", f.Outcome)), in.oneLine(f.Path))
	}
	in.say("\n%s", bold("What is left to do"))
	for i, todo := range todos {
		in.say("\n%d.%s", i+1, in.indented("   ", in.plain(todo.What))[2:])
		for _, command := range todo.Commands {
			in.printCommand("   ", command)
		}
	}
	in.say("\n%s", in.indented("", fmt.Sprintf("Then label a pull request or an issue %s. %s", in.oneLine(plan.Config.Label), plan.Estimate())))
	return nil
}
