package config

import (
	"errors"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// kind is one sort of single value. It is read from the text as typed, so that
// YAML's guess at a type (1.10, no, 010) changes nothing.
type kind[T any] struct {
	name   string
	schema func() object
	// parse's error is the remedy, which follows `key cannot be "value"; `.
	parse func(string) (T, error)
}

var (
	anyText     = kind[string]{"text", textSchema, asTyped}
	command     = kind[string]{"command", textSchema, asTyped}
	name        = kind[string]{"name", textSchema, parseName}
	boolean     = kind[bool]{"`true` or `false`", booleanSchema, parseBool}
	dollars     = kind[float64]{"US dollars", dollarsSchema, parseDollars}
	port        = kind[int]{"port", portSchema, parsePort}
	glob        = kind[string]{"glob", textSchema, parseGlob}
	host        = kind[string]{"host", textSchema, parseHost}
	login       = kind[string]{"login", textSchema, parseLogin}
	author      = kind[string]{"login", textSchema, parseAuthor}
	loginOrTeam = kind[string]{"login", textSchema, parseLoginOrTeam}
	subject     = kind[string]{"text", textSchema, parseSubject}

	repositoryPath   = kind[string]{"path", textSchema, parsePath}
	pattern          = kind[string]{"regular expression", textSchema, parsePattern}
	capturingPattern = kind[string]{"regular expression", textSchema, parseCapturingPattern}
)

func asTyped(s string) (string, error) { return s, nil }

func parseName(s string) (string, error) {
	if s = strings.TrimSpace(s); s == "" || strings.Contains(s, "\n") {
		return "", errors.New("give one name, or remove it")
	}
	return s, nil
}

func parseBool(s string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "true", "yes", "y", "on", "1":
		return true, nil
	case "false", "no", "n", "off", "0":
		return false, nil
	default:
		return false, errors.New("use true or false")
	}
}

func atLeast(lowest int) kind[int] {
	return kind[int]{
		name:   "number",
		schema: func() object { return object{"type": "integer", "minimum": lowest} },
		parse: func(s string) (int, error) {
			n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(s), ".0"), 10, 32)
			if err != nil || int(n) < lowest {
				return 0, fmt.Errorf("use a whole number, %d or more, in plain digits", lowest)
			}
			return int(n), nil
		},
	}
}

func parsePort(s string) (int, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(s), 10, 16)
	if err != nil || n == 0 {
		return 0, errors.New("use a port's number, from 1 to 65535")
	}
	return int(n), nil
}

func parseDollars(s string) (float64, error) {
	amount, err := strconv.ParseFloat(strings.Trim(strings.ToUpper(s), "$USD "), 64)
	if err != nil || math.IsNaN(amount) || math.IsInf(amount, 0) || amount <= 0 {
		return 0, errors.New("use an amount of US dollars above zero, with no comma, like 5 or $2.50")
	}
	return amount, nil
}

func oneOf[T ~string](choices ...T) kind[T] {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return kind[T]{
		name:   "`" + strings.Join(names, "`, `") + "`",
		schema: func() object { return choiceSchema(names) },
		parse: func(s string) (T, error) {
			// A tool that rewrites YAML turns on and off into true and false.
			if on, err := parseBool(s); err == nil {
				s = switchedTo(on, names, s)
			}
			choice, err := choose(s, names)
			return T(choice), err
		},
	}
}

// switchedTo returns the choice that a boolean stands for, or else fallback.
func switchedTo(on bool, choices []string, fallback string) string {
	for _, choice := range choices {
		if on && choice == "on" || !on && (choice == "off" || choice == "none") {
			return choice
		}
	}
	return fallback
}

func parser(parsers []string) kind[string] {
	return kind[string]{"name", textSchema, func(s string) (string, error) { return choose(s, parsers) }}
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
	if !matches(`^(?:(?:\*\.)?[\w-]+(?:\.[\w-]+)*|\[[\da-f:.]+\])(?::\d{1,5})?$`, s) {
		return "", errors.New("name the host alone, like example.com or *.example.com")
	}
	return s, nil
}

func parseLogin(s string) (string, error) {
	s = strings.TrimPrefix(strings.TrimSpace(s), "@")
	if !matches(`^[\w-]+(?:\[bot\])?$`, s) {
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
	if !matches(`^[\w-]+(?:/[\w.-]+)?$`, s) {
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
	return kind[string]{"text", textSchema, func(s string) (string, error) {
		for _, found := range regexp.MustCompile(`\{+\s*\w+\s*\}+`).FindAllString(s, -1) {
			if !slices.Contains(placeholders, found[1:len(found)-1]) {
				return "", fmt.Errorf("%.40s is no placeholder; use {%s}", found, strings.Join(placeholders, "}, {"))
			}
		}
		return s, nil
	}}
}

func parseSubject(s string) (string, error) {
	if s = strings.TrimSpace(s); s == "" || strings.Contains(s, "\n") {
		return "", errors.New(`use one line, like "fix: {summary}"`)
	}
	return template("summary", "number").parse(s)
}

// matches compiles on each use, since most files have no value that needs it.
func matches(pattern, s string) bool { return regexp.MustCompile(pattern).MatchString(s) }
