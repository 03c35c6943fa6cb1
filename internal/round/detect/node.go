package detect

import (
	"encoding/json"
	"io/fs"
	"strings"
)

// packageJSON leaves alone what it need not read, since npm lets any key hold a note of any type.
type packageJSON struct {
	PackageManager string
	Scripts        struct{ Test string }

	Dependencies, DevDependencies map[string]json.RawMessage
	Workspaces                    *json.RawMessage
}

func (p project) packageJSON() (manifest packageJSON, ok bool) {
	err := json.Unmarshal([]byte(strings.TrimPrefix(p.read("package.json"), "\ufeff")), &manifest)
	return manifest, err == nil
}

func node(p project) Plan {
	manifest, ok := p.packageJSON()
	if !ok {
		return Plan{}
	}
	tool, install := nodeTool(p, manifest)
	var plan Plan
	if len(manifest.Dependencies)+len(manifest.DevDependencies) > 0 || manifest.Workspaces != nil || p.has("pnpm-workspace.yaml") {
		plan.Setup = []string{tool + " " + install}
	}
	// npm init writes a test script that only fails.
	if test := manifest.Scripts.Test; test != "" && !strings.Contains(test, "no test specified") {
		plan.QA = []string{tool + " run test"}
	}
	return plan
}

func nodeTool(p project, manifest packageJSON) (tool, install string) {
	pinned, version, _ := strings.Cut(manifest.PackageManager, "@")
	uses := func(name string, locks ...string) bool { return pinned == name || pinned == "" && p.has(locks...) }
	switch {
	case uses("pnpm", "pnpm-lock.yaml"):
		tool, install = "pnpm", "install --frozen-lockfile"
	case uses("yarn", "yarn.lock") && (p.has(".yarnrc.yml") || version != "" && !strings.HasPrefix(version, "1.")):
		tool, install = "yarn", "install --immutable"
	case uses("yarn", "yarn.lock"):
		tool, install = "yarn", "install --frozen-lockfile"
	case uses("bun", "bun.lock", "bun.lockb"):
		return "bun", "install --frozen-lockfile"
	case p.has("package-lock.json", "npm-shrinkwrap.json"):
		return "npm", "ci --no-audit --no-fund"
	default:
		return "npm", "install --no-audit --no-fund --no-package-lock"
	}
	return launcher(p.files, tool), install
}

// launcher goes through corepack where the project pins its tool: that comes with Node, and fetches the right version.
func launcher(files fs.FS, tool string) string {
	if strings.Contains(project{files}.read("package.json"), `"`+tool+"@") {
		return "corepack " + tool
	}
	return tool
}
