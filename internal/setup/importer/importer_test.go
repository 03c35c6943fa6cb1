package importer

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
)

// imported is the config without its heading, and the keys that were left out.
func imported(t *testing.T, file, source string, project Project) (config, dropped string) {
	t.Helper()
	if project.Files == nil {
		project.Files = fstest.MapFS{}
	}
	result, err := Import(file, []byte(source), project)
	if err != nil {
		t.Fatal(err)
	}
	config, _, err = result.Settings.File()
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range result.Notes {
		if n.To == "" {
			dropped += n.Key + "\n"
		}
	}
	_, config, _ = strings.Cut(config, "\n")
	return config, dropped
}

// Each file has every key of its format, then the config that it gives, then the keys that are left out.
func TestEveryKeyIsCarriedOrNamed(t *testing.T) {
	for _, tool := range []string{"killshot", "autopark", "claude"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", tool+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		old := archive.Files[0]
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(old.Data)
		for how, form := range map[string][2]string{
			"as it is":         {old.Name, string(old.Data)},
			"piped":            {"-", string(old.Data)},
			"saved on Windows": {old.Name, "\ufeff" + strings.ReplaceAll(string(old.Data), "\n", "\r\n")},
			"in UTF-16":        {old.Name, string(utf16)},
		} {
			t.Run(tool+" "+how, func(t *testing.T) {
				config, dropped := imported(t, form[0], form[1], Project{Name: "acme/next.js", User: "ada", Files: fstest.MapFS{"PUSHBACK.md": {}}})
				if diff := cmp.Diff(string(archive.Files[1].Data), config); diff != "" {
					t.Errorf("config (-want +got):\n%s", diff)
				}
				if diff := cmp.Diff(string(archive.Files[2].Data), dropped); diff != "" {
					t.Errorf("dropped (-want +got):\n%s", diff)
				}
			})
		}
	}
}

func TestTheProfileIsThisProjects(t *testing.T) {
	yarn := fstest.MapFS{"package.json": {Data: []byte(`{"scripts": {"test": "jest"}}`)}, "yarn.lock": {}}
	golang := fstest.MapFS{"go.mod": {}}
	const both, lone = `"default-npm": [{"cmd": "a"}], "default-yarn": [{"cmd": "b"}]`, `"default-npm": [{"cmd": "a"}]`
	tests := []struct {
		name, profiles string
		project        Project
		want           string
	}{
		{"by its package manager", both, Project{Files: yarn}, "qa:\n  - b\n"},
		{"none where several could be meant", both, Project{}, ""},
		{"none for another language", lone, Project{Files: golang}, ""},
		{"a lone one when only printing", lone, Project{Files: golang, Detached: true}, "qa:\n  - a\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got, _ := imported(t, "settings.json", fmt.Sprintf(`{"prAutopilot": {"preCommitProfiles": {%s}}}`, tt.profiles), tt.project); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestWhatCannotBeImportedSaysWhy(t *testing.T) {
	tests := []struct{ name, file, source, want string }{
		{"broken JSON", ".killshot.json", "{\n\"prompt\": }", ".killshot.json: line 2"},
		{"a word for a number", ".killshot.json", `{"maxRetries": "three"}`, "maxRetries: issues.maxRetries cannot be"},
		{"a filter that would be lost", ".autopark.yaml", "track: {authors: [a b]}", "track.authors: "},
		{"a list for a section", ".autopark.yaml", "checks: [build]", "checks should hold keys and values"},
		{"a repeated key", ".autopark.yaml", "nudge: {}\nnudge: {}", "line 2"},
		{"an unknown mode", "settings.json", `{"prAutopilot": {"reviewers": {"codex": {"mode": "often"}}}}`, "use one of: off, each-iter, final-only"},
		{
			"an unclear fixer", "settings.json",
			`{"prAutopilot": {"reviewers": {"copilotSwe": {"mode": "each-iter"}, "codex": {"mode": "each-iter"}}}}`, "unclear who fixes",
		},
		{"settings with nothing of that tool's", "settings.json", `{"theme": "dark", "hooks": {}}`, "this is not a .killshot.json"},
		{"an empty file", ".autopark.yaml", "\n", "it is empty"},
		{"a pasted fence", ".killshot.json", "```json\n{}\n```", "remove the Markdown fence"},
		{"a tab", ".autopark.yaml", "nudge:\n\tafter: 1h", "line 2: a tab cannot indent YAML"},
		{"a no-break space", ".autopark.yaml", "nudge:\n  after:\u00a01h", "nudge: a no-break space"},
		{"one within a command", ".killshot.json", `{"qaCommand": "make\u00a0test"}`, "no-break space"},
		{"brackets without end", ".killshot.json", `{"prompt": ` + strings.Repeat("[", 1<<20), "over 128 KiB"},
		{"prose", "notes.txt", "Hello", "does not hold keys and values"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := Import(tt.file, []byte(tt.source), Project{Files: fstest.MapFS{}}); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v, want an error with %q", err, tt.want)
			}
		})
	}
}

func TestTheExampleInTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../../docs/migrating.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```json\n(.*?)```\n\n```yaml\n(.*?)```").FindStringSubmatch(string(page))
	if got, _ := imported(t, ".killshot.json", example[1], Project{}); got != example[2] {
		t.Errorf("got\n%s\nwant\n%s", got, example[2])
	}
}

// FuzzImport holds that an import which succeeds gives a valid config, and passes over no key in silence.
func FuzzImport(f *testing.F) {
	for _, tool := range []string{"killshot", "autopark", "claude"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", tool+".txtar"))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(archive.Files[0].Name, archive.Files[0].Data)
	}
	f.Fuzz(func(t *testing.T, file string, data []byte) {
		fields, _ := decode(file, bytes.Clone(data))
		result, err := Import(file, bytes.Clone(data), Project{Name: "acme/next.js", User: "ada", Files: fstest.MapFS{}})
		if err != nil {
			return
		}
		if config, _, err := result.Settings.File(); err != nil {
			t.Errorf("%s\nis refused: %v", config, err)
		}
		for key, value := range fields {
			named := slices.ContainsFunc(result.Notes, func(n Note) bool { return strings.HasPrefix(n.Key, key) })
			if word, _ := value.(string); word != "" && !named {
				t.Errorf("no note names %q", key)
			}
		}
	})
}
