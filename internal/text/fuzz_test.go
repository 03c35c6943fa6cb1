package text

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	gmhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

// These are written apart from the product's own patterns, so that they cannot share a mistake.
var (
	liveMention = regexp.MustCompile(`(?:^|\W)@[A-Za-z0-9]`)
	liveCommand = regexp.MustCompile(`(?im)@codex\s|bugbot run\s|fixes #1|\[skip ci\]|##\[|^\s*::error\b|^/autopilot\s`)
	liveInLog   = regexp.MustCompile(`(?m)^\s*::|##\[|\x1b`)
)

func seed(f *testing.F) {
	for _, s := range []string{
		"@alice `@bob` <img src=x> ![a](https://h/i)", "```\n@a\n", "- a\n  ~~~\n@a\n  ~~~", "a|b\n-|-\n`x|@a`|``<b>``",
		"<!-- x -->\n[a]: b\n\n    @a", "&#64;a \\@a @\u200ba", "::error::a\r##[b] fixes #1 [skip ci] @codex", "> `a\n> @b` www.h.io/`@c`", token,
	} {
		f.Add(s, "` @z")
	}
}

// checkRendered fails if the page that Markdown makes has anything live outside code.
func checkRendered(t *testing.T, markdown string) string {
	t.Helper()
	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(gmhtml.WithXHTML()))
	if err := renderer.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	rendered := page.String()
	inCode := false
	for tokens := html.NewTokenizer(&page); tokens.Next() != html.ErrorToken; {
		switch tok := tokens.Token(); {
		case tok.Type == html.TextToken:
			if !inCode && liveMention.MatchString(tok.Data) {
				t.Fatalf("%q mentions someone: %s", markdown, rendered)
			}
		case tok.Type == html.CommentToken || tok.Data == "img":
			// The renderer leaves a comment in place of raw HTML.
			t.Fatalf("%q has HTML or an image: %s", markdown, rendered)
		case tok.Data == "code":
			inCode = tok.Type == html.StartTagToken
		}
	}
	return rendered
}

func checkRaw(t *testing.T, s string) {
	t.Helper()
	if !utf8.ValidString(s) || strings.ContainsFunc(strings.ReplaceAll(s, joiner, ""), isHidden) {
		t.Fatalf("%q has bytes that are not text", s)
	}
	if live := liveCommand.FindString(s); live != "" {
		t.Fatalf("%q still has %q", s, live)
	}
}

func FuzzMarkdown(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, a, b string) {
		once := Markdown(a)
		for _, safe := range []Safe{once, Markdown(once.String()), Line(a), Code(a), Block("", a)} {
			checkRaw(t, safe.String())
			if page := checkRendered(t, F("%s\n\nThe end.", safe).String()); !strings.HasSuffix(page, "<p>The end.</p>\n") {
				t.Fatalf("%q swallows what follows: %s", safe, page)
			}
		}
		if shown := Shown(a); len(shown) > len(a) || !strings.ContainsAny(a, "`~\t") && !strings.Contains(a, "    ") && !strings.Contains(a, "-->") && strings.Contains(shown, "<!--") {
			t.Fatalf("a comment that is in no code is shown: %q", shown)
		}
		checkRendered(t, F("- Fixed. %s %s", once, Code(b)).String())
		checkRendered(t, F("| a | b |\n|-|-|\n| %s | %s |", a, Link(Code(b), "https://h/"+a)).String())
	})
}

func FuzzPlain(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, a, secret string) {
		checkRaw(t, Plain(a).String())
		checkRaw(t, Plain(Plain(a).String()).String())
		if log := Log(a).String(); liveInLog.MatchString(log) {
			t.Fatalf("%q commands the runner or the terminal", log)
		}
		secret = "canary:" + secret + ":canary"
		var secrets Secrets
		secrets.Add(secret)
		if got := secrets.Redact(a + secret + a); strings.Contains(got, secret) {
			t.Fatalf("%q still has %q", got, secret)
		}
	})
}

func FuzzMarker(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, a, b string) {
		want := []string{strings.ToValidUTF8(a, ""), strings.ToValidUTF8(b, "")}
		payload, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		marker := Marker("x", payload).String()
		checkRaw(t, marker)
		inner := strings.TrimSuffix(strings.TrimPrefix(marker, "<!-- pr-autopilot:x "), " -->")
		var got []string
		if err := json.Unmarshal([]byte(inner), &got); err != nil || strings.Contains(inner, "--") {
			t.Fatalf("%q is no sound marker: %v", marker, err)
		}
		if !slices.Equal(got, want) && !strings.Contains(inner, redacted) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
