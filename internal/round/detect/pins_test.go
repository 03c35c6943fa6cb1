package detect_test

import (
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/round/detect"
)

func TestLostPins(t *testing.T) {
	a, b := strings.Repeat("a", 64), strings.Repeat("b", 64)
	tests := []struct{ name, file, ancestor, head, regenerated, want string }{
		{"a bump that is undone", "package-lock.json", `"version": "1.0.0"`, `"version": "1.0.9",`, `"version": "1.0.0"`, "1.0.9"},
		{"a newer release than was reviewed", "yarn.lock", "", `version "1.0.9"`, `version "1.0.90"`, "1.0.9"},
		{"a digest tells packages of one version apart", "Cargo.lock", `"1.0.9"`, `"1.0.9" "` + a + `"`, `"1.0.9" "` + b + `"`, a},
		{"so does a gem's name", "Gemfile.lock", "cup (1.1)\ntea (1.0)", "cup (1.1)\ntea (1.1)", "cup (1.1)\ntea (1.0)", "tea (1.1)"},
		{"the base's own bump", "bun.lock", `["tea@1.0.0"]`, `["tea@1.0.0"]`, `["tea@1.1.0"]`, ""},
		{"npm moves a package", "package-lock.json", "", `"node_modules/b64": {"dev": true}`, `"node_modules/a/node_modules/b64": {}`, ""},
		{"Yarn joins ranges", "yarn.lock", "", "tea@^1.1.0:", "tea@^1.1.0, tea@^1.2.0:", ""},
		{"pnpm adds a peer", "pnpm-lock.yaml", "", "pnpmfileChecksum: " + a + "\n  tea@1.0.0:", "  tea@1.0.0(cup@2.0.0):", ""},
		{"uv wraps a list", "uv.lock", "", `dev = [{ specifier = ">=1.0" }]`, "dev = [\n{ specifier = \">=1.0\" },\n{ name = \"cup\" },\n]", ""},
		{"Poetry's own digest", "poetry.lock", "", "# by Poetry 2.1.1\ncontent-hash = \"" + a + `"`, `content-hash = "` + b + `"`, ""},
		{"Bundler's own version", "Gemfile.lock", "", "BUNDLED WITH\n   2.5.1\n", "BUNDLED WITH\n   2.6.0\n", ""},
		{"go.sum pins nothing", "m/go.sum", "", "example.com/tea v1.0.0", "", ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := strings.Join(detect.LostPins(tt.file, tt.ancestor, tt.head, tt.regenerated), ";"); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}
