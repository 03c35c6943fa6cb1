package gate

import (
	"github.com/org/pr-autopilot/internal/task"
)

// alwaysProtected decide what CI runs, who must review, and what agents are told.
var alwaysProtected = []string{
	".github/**", "**/CODEOWNERS",
	"**/CLAUDE.md", "**/CLAUDE.local.md", "**/AGENTS.md", "**/AGENTS.override.md", "**/GEMINI.md", "**/.claude/**", "**/.mcp.json",
	"**/.cursor/**", "**/.cursorrules", "**/.windsurfrules", "**/.clinerules",
	".gemini", ".codex", ".coderabbit.{yaml,yml}", ".pr_agent.toml", "greptile.json",
}

// Protects reports whether a path is not the agent's to change.
func (p Policy) Protects(path string) bool {
	return !p.allows(task.ProtectedPath) && !matches(p.AllowPaths, path) &&
		(matches(alwaysProtected, path) || matches(p.ProtectedPaths, path))
}

func protectedPath(p Policy, patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		for _, path := range f.Paths() {
			if p.Protects(path) {
				found = append(found, offencef(path, "only a person may change this file"))
			}
		}
	}
	return found
}
