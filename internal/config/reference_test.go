package config

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the key reference in the docs")

const (
	page          = "../../docs/configuration.md"
	referenceMark = "<!-- From here on, `go test ./internal/config -update` writes this page from internal/config/keys.go. -->\n"
)

func readPage(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestReferenceIsCurrent(t *testing.T) {
	got := readPage(t)
	prose, _, _ := strings.Cut(got, referenceMark)
	want := prose + referenceMark + reference(t)
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("run `go test ./internal/config -update` (-want +got):\n%s", diff)
	}
}

func reference(t *testing.T) string {
	t.Helper()
	const header = "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n"
	var top, sections string
	for _, k := range new(Config).bind(nil).keys {
		if k.inner == nil {
			top += rows(t, "", []key{k})
		} else {
			sections += fmt.Sprintf("\n### `%s`\n\n%s\n\n%s%s", k.name, k.doc, header, rows(t, "", k.inner))
		}
	}
	return "\n## Keys\n\n" + header + top + sections
}

func rows(t *testing.T, path string, keys []key) string {
	t.Helper()
	var b strings.Builder
	for _, k := range keys {
		fallback := ""
		if k.hasDefault() {
			data, err := json.Marshal(k.fallback)
			if err != nil {
				t.Fatal(err)
			}
			fallback = "`" + strings.NewReplacer(`"`, "", ",", ", ").Replace(string(data)) + "`"
		}
		fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", below(path, k.name), k.takes, fallback, k.doc)
		b.WriteString(rows(t, below(path, k.name), k.inner))
	}
	return b.String()
}

// TestExamples parses each YAML example. One that is followed by a text block must fail with that text.
func TestExamples(t *testing.T) {
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```\n(?:\n```text\n(.*?)\n```)?").FindAllStringSubmatch(readPage(t), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		got := ""
		if _, err := Parse(Path, []byte(example[1]), parsers); err != nil {
			got = err.Error()
		}
		if got != example[2] {
			t.Errorf("%s\ngives %q\nwant  %q", example[1], got, example[2])
		}
	}
}
