package config

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// The kinds whose value stays text, once it is checked and tidied.
var (
	anyText     = textKind("text", func(s string) (string, error) { return s, nil })
	command     = textKind("command", parseCommand)
	name        = textKind("name", parseName)
	glob        = textKind("glob", parseGlob)
	host        = textKind("host", parseHost)
	login       = textKind("login", parseLogin)
	author      = textKind("login", parseAuthor)
	loginOrTeam = textKind("login", parseLoginOrTeam)
	subject     = textKind("text", parseSubject)

	repositoryPath   = textKind("path", parsePath)
	pattern          = textKind("regular expression", parsePattern)
	capturingPattern = textKind("regular expression", parseCapturingPattern)
)

var (
	hostForm    = lazy.Compile(`^(?:(?:\*\.)?[\w-]+(?:\.[\w-]+)*|\[[\da-f:.]+\])(?::\d{1,5})?$`)
	loginForm   = lazy.Compile(`^[\w-]+(?:\[bot\])?$`)
	teamForm    = lazy.Compile(`^[\w-]+(?:/[\w.-]+)?$`)
	placeholder = lazy.Compile(`\{+\s*\w+\s*\}+`)
)

func textKind(name string, parse func(string) (string, error)) kind[string] {
	return kind[string]{name, textSchema, parse}
}

// parseCommand refuses what a shell would stumble on, and a person cannot see.
func parseCommand(s string) (string, error) {
	unquoted := s[:strings.IndexAny(s+"#", `"'#`)]
	if strings.Contains(s, "\x00") || strings.Contains(unquoted, noBreakSpace) {
		return "", errors.New("it holds a no-break space or a NUL, as copied text can; type it anew")
	}
	return s, nil
}

func parseName(s string) (string, error) {
	if s = strings.TrimSpace(s); s == "" || strings.Contains(s, "\n") {
		return "", errors.New("give one name, or remove it")
	}
	if strings.ContainsFunc(s, unicode.IsControl) {
		return "", errors.New("it holds a tab, a colour code or another control character; type it anew")
	}
	return s, nil
}

func parser(parsers []string) kind[string] {
	return textKind("name", func(s string) (string, error) { return choose(s, parsers) })
}

// optional lets a value be empty, which is how its default is written out.
func optional(k kind[string]) kind[string] {
	parse := k.parse
	k.parse = func(s string) (string, error) {
		if s == "" {
			return "", nil
		}
		return parse(s)
	}
	return k
}

func parseGlob(s string) (string, error) {
	// A path in git starts with neither, so such a glob would match nothing.
	s = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(s), "./"), "/")
	if strings.HasSuffix(s, "/") {
		s += "**"
	}
	if s == "" || strings.HasPrefix(s, "!") || !doublestar.ValidatePattern(s) {
		return "", errors.New("use a glob like docs/** or **/*.sql, with each [ and { closed and no ! in front")
	}
	return s, nil
}

func parsePath(s string) (string, error) {
	s = path.Clean(strings.ReplaceAll(strings.TrimSpace(s), `\`, "/"))
	if s == "." || s == ".." || path.IsAbs(s) || strings.HasPrefix(s, "../") {
		return "", errors.New("name a file from the repository's root, like docs/style.md")
	}
	return s, nil
}

func parseHost(s string) (string, error) {
	s = strings.ToLower(strings.TrimSpace(s))
	if !hostForm.In(s) {
		return "", errors.New("name the host alone, like example.com or *.example.com")
	}
	return s, nil
}

func parseLogin(s string) (string, error) {
	s = strings.TrimPrefix(strings.TrimSpace(s), "@")
	if !loginForm.In(s) {
		return "", errors.New("use one GitHub login, like octocat or renovate[bot]; write several as [a, b]")
	}
	return s, nil
}

func parseAuthor(s string) (string, error) {
	if s == "@me" {
		return s, nil
	}
	return parseLogin(s)
}

func parseLoginOrTeam(s string) (string, error) {
	s = strings.TrimPrefix(strings.TrimSpace(s), "@")
	if !teamForm.In(s) {
		return "", errors.New("use one login or team, like octocat or acme/backend; write several as [a, b]")
	}
	return s, nil
}

func parsePattern(s string) (string, error) {
	if _, err := regexp.Compile(s); err != nil {
		return "", fmt.Errorf("%.200w (the syntax is Go's, which has no lookaround)", err)
	}
	return s, nil
}

func parseCapturingPattern(s string) (string, error) {
	if _, err := parsePattern(s); err != nil {
		return "", err
	}
	if s != "" && regexp.MustCompile(s).NumSubexp() == 0 {
		return "", errors.New(`put parentheses around the part to capture, as in 'Score: (\d)/5'`)
	}
	return s, nil
}

func template(placeholders ...string) kind[string] {
	return textKind("text", func(s string) (string, error) {
		for _, found := range placeholder().FindAllString(s, -1) {
			if !slices.Contains(placeholders, found[1:len(found)-1]) {
				return "", fmt.Errorf("%.40s is no placeholder; use {%s}", found, strings.Join(placeholders, "}, {"))
			}
		}
		return s, nil
	})
}

func parseSubject(s string) (string, error) {
	if s = strings.TrimSpace(s); s == "" || strings.Contains(s, "\n") {
		return "", errors.New(`use one line, like "fix: {summary}"`)
	}
	return template("summary", "number").parse(s)
}
