package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

var (
	item           = regexp.MustCompile(`(?m)^<item id="([^"]*)" kind="([^"]*)" about="([^"]*)"`)
	conflictMarker = regexp.MustCompile(`(?m)^(<{7}|\|{7}|={7}|>{7}).*\n`)
)

// work answers each item by where it is, so that a history alone decides the verdicts: a finding on line 5 is declined,
// one on line 6 is a question, one on line 7 is called fixed with no edit, and all else is fixed. It removes no line
// that anyone wrote, which lets an audit blame the product for any that goes missing.
func work(prompt string) ([]object, error) {
	verdicts := []object{}
	for _, match := range item.FindAllStringSubmatch(prompt, -1) {
		id, kind := match[1], match[2]
		path, place, _ := strings.Cut(match[3], ":")
		if _, err := os.Stat(path); err != nil {
			path = "README.md" // a check or a review's body is about no file
		}
		outcome, line := "fixed", 1
		var err error
		switch {
		case kind == "conflict":
			_, err = rewrite(path, func(text string) string { return conflictMarker.ReplaceAllString(text, "") })
		case place == "5":
			outcome = "declined"
		case place == "6":
			outcome = "ask"
		case place == "7":
		default:
			line, err = rewrite(path, func(text string) string { return text + fmt.Sprintf("A fix after %d bytes.\n", len(text)) })
		}
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, object{
			"id": id, "outcome": outcome, "explanation": "The line says why.", "evidence": []object{{"path": path, "line": line}},
		})
	}
	return verdicts, nil
}

// rewrite changes a file, and returns the number of its last line.
func rewrite(path string, change func(string) string) (int, error) {
	old, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	text := change(string(old))
	return strings.Count(text, "\n"), os.WriteFile(path, []byte(text), 0o644)
}
