package setup

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/config"
)

func checkout(files ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		all[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return all
}

func ci(on, job string) string {
	return "name: CI\non: " + on + "\njobs:\n  test:\n    runs-on: ubuntu-latest\n    " + job + "\n"
}

func TestCIIsWhatRunsOnAPullRequest(t *testing.T) {
	for on, want := range map[string]int{
		"pull_request":                1,
		"[push]":                      1,
		"{push: {branches: ['**']}}":  1,
		"{push: {branches: [fix/*]}}": 1,
		"{push: {branches: [main]}}":  0,
		"{push: {tags: [v*]}}":        0,
		"workflow_call":               0,
	} {
		found := ReadWorkflows(checkout(WorkflowDir+"/ci.yaml", ci(on, "steps: [{run: make}]"), WorkflowPath, "on: pull_request")).CI()
		if len(found) != want {
			t.Errorf("on: %s gives %v, want %d", on, found.Names(), want)
		}
	}
}

func TestTheWorkflowFitsTheProject(t *testing.T) {
	const node, file = `{"scripts": {"test": "jest"}}`, WorkflowDir + "/ci.yml"
	const reusable = "uses: org/pr-autopilot/.github/workflows/autopilot.yml@v1"
	tests := []struct {
		name  string
		files fstest.MapFS
		want  string
	}{
		{"the runner's Node will do", checkout("package.json", node), reusable},
		{"a pinned Node is installed", checkout("package.json", node, ".nvmrc", "v22\r\n"), `node-version: "v22"`},
		{"a version file is never an expression", checkout("package.json", node, ".nvmrc", "${{ secrets.KEY }}"), reusable},
		{"Java is CI's", checkout("pom.xml", "", file, ci("push", "steps: [{uses: actions/setup-java@v4, with: {java-version: 21}}]")), `java-version: "21"`},
		{"services need the jobs written out", checkout(file, ci("push", "services: {db: {image: postgres}}")), "# Add services here"},
		{"with no CI there is no workflow_run", checkout(), "# workflow_run:"},
		{"a name is escaped", checkout(file, "name: 'C++ [x]: a, b'\non: push"), `workflows: ["C\\+\\+ \\[x\\]: a, b"]`},
		{"a workflow with no name goes by its path", checkout(file, "on: push"), `workflows: [".github/workflows/ci.yml"]`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, err := Plan{Survey: Look(tt.files, "main"), Credentials: Credentials{APIKey, PushToken}, ConfigPath: config.Path}.Workflow()
			if err != nil || !strings.Contains(got, tt.want) {
				t.Errorf("error %v; want %q in\n%s", err, tt.want, got)
			}
		})
	}
}

func TestAToolIsFoundWhereverAScriptRunsIt(t *testing.T) {
	for qa, want := range map[config.Script]string{"bin/rake": "ruby/setup-ruby", "(go test ./...)": "actions/setup-go", "make;uv run pytest": "astral-sh/setup-uv"} {
		if got := strings.Join(Look(checkout()).toolSteps(config.Config{QA: qa}), "\n"); !strings.Contains(got, want) {
			t.Errorf("%s gets the steps %q, want %s", qa, got, want)
		}
	}
}

// FuzzWorkflow holds that nothing in a project's own files gets a step or an expression into a workflow that has secrets.
func FuzzWorkflow(f *testing.F) {
	f.Add(ci("push", "steps: [{uses: actions/setup-node@v4, with: {node-version: 22}}]"), "v22")
	f.Add("name: \"a\\n\\\" ]\"\non: [pull_request]\njobs: {a: {uses: o/pr-autopilot@v1, with: {a: }, secrets: inherit}}", "${{ a }}")
	f.Fuzz(func(t *testing.T, other, version string) {
		survey := Look(checkout(WorkflowDir+"/ci.yml", other, ".nvmrc", version, "package.json", `{"scripts": {"test": "jest"}}`), "main")
		source, err := Plan{Survey: survey, Credentials: Credentials{APIKey, PushToken}, ConfigPath: config.Path}.Workflow()
		if err != nil {
			return
		}
		ours := ParseWorkflows(map[string]string{WorkflowPath: source})[0]
		uses := ours.Uses()
		if len(uses) == 0 || len(uses) != len(ours.Syntax.Jobs) {
			t.Fatalf("a job does not run the autopilot in\n%s", source)
		}
		steps := actionsOf(uses[len(uses)-1].Job)
		if len(steps) > 2 || len(steps) == 2 && strings.Contains(steps[0].Inputs["node-version"].Value.Value, "$") {
			t.Fatalf("the steps are not ours in\n%s", source)
		}
	})
}

func TestEitherLayoutPassesWhatWasChosen(t *testing.T) {
	want := map[string]string{
		"claude-code-oauth-token": "${{ secrets.CLAUDE_CODE_OAUTH_TOKEN }}",
		"app-id":                  "${{ vars.AUTOPILOT_APP_ID }}",
		"app-private-key":         "${{ secrets.AUTOPILOT_APP_PRIVATE_KEY }}",
		"review-token":            "${{ secrets.AUTOPILOT_REVIEW_TOKEN }}",
		"config":                  "ci/autopilot.yml",
	}
	for _, files := range []fstest.MapFS{checkout(), checkout("go.mod", "")} {
		source, err := Plan{
			Survey: Look(files, "main"), Credentials: Credentials{Subscription, PushApp},
			Config: config.Config{Fixer: config.FixerCopilot}, ConfigPath: "ci/autopilot.yml",
		}.Workflow()
		if err != nil {
			t.Fatal(err)
		}
		uses := ParseWorkflows(map[string]string{WorkflowPath: source})[0].Uses()
		work := uses[len(uses)-1].Given
		delete(work, "paused")
		if diff := cmp.Diff(want, work); diff != "" || uses[0].Given["config"] != want["config"] {
			t.Errorf("given (-want +got):\n%s\nin\n%s", diff, source)
		}
	}
}
