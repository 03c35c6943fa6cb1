// Package docs_test checks the manual as a whole. Each package's own tests run the examples that are about it.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const root = "../.."

// A page is what a Markdown file points to, and what can be pointed to in it.
type page struct{ links, anchors []string }

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func read(t *testing.T, file string) (p page) {
	t.Helper()
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			title := notInAnchor.ReplaceAllString(string(node.Lines().Value(source)), "")
			p.anchors = append(p.anchors, strings.ToLower(strings.ReplaceAll(title, " ", "-")))
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func pagesIn(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(root, dir, "*.md"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no pages in %s: %v", dir, err)
	}
	return files
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, file := range slices.Concat(pagesIn(t, "."), pagesIn(t, "docs")) {
		for _, link := range read(t, file).links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			path, anchor, _ := strings.Cut(link, "#")
			target := file
			if path != "" {
				target = filepath.Join(filepath.Dir(file), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", file, link, err)
			} else if anchor != "" && !slices.Contains(read(t, target).anchors, anchor) {
				t.Errorf("%s links to %s, and there is no such heading", file, link)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	links := read(t, filepath.Join(root, "README.md")).links
	for _, file := range pagesIn(t, "docs") {
		if link := "docs/" + filepath.Base(file); !slices.Contains(links, link) {
			t.Errorf("README.md has no link to %s", link)
		}
	}
}
