package gate

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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

func protectedPath(p Policy, patch Patch) []Violation {
	var found []Violation
	for _, f := range patch {
		for _, path := range f.Paths() {
			if p.Protects(path) {
				found = append(found, Violation{Rule: task.ProtectedPath, Path: path, Detail: "only a person may change this file"})
			}
		}
	}
	return found
}

// matches takes a directory for all that is in it, and ignores case as some file systems do.
func matches(globs []string, path string) bool {
	path = strings.ToLower(path)
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.ToLower(strings.Trim(strings.TrimPrefix(glob, "./"), "/"))
		return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
	})
}
