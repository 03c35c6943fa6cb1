package prompt

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cbroglie/mustache"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/task"
)

// Template is a repository's own way to put an issue to the agent, in killshot's format.
type Template struct{ parsed *mustache.Template }

// Variables are what a template's values come from.
type Variables struct {
	Task     task.Task
	Config   config.Config
	WorkTree string // as the agent knows it
	QA       string
}

func (v Variables) byName() map[string]string {
	return map[string]string{
		"repoRoot":     v.WorkTree,
		"worktreePath": v.WorkTree,
		"agentName":    v.Config.Issues.AgentName,
		"baseBranch":   v.Task.Base.Branch,
		"qaCommand":    v.QA,
		"issueLabel":   v.Config.Label,
		"failureLabel": v.Config.Issues.FailureLabel,
		"maxRetries":   strconv.Itoa(v.Config.Issues.MaxRetries),
		"issueNumber":  strconv.Itoa(v.Task.Number),
		"issueTitle":   quoted(v.Task.Title, contextLimit),
		"issueBody":    quoted(v.Task.Description, issueLimit),
	}
}

// ParseTemplate refuses whatever would not render as its author meant. The file's name is for the error.
func ParseTemplate(file, text string) (*Template, error) {
	valid := slices.Sorted(maps.Keys(Variables{}.byName()))
	refuse := func(line int, problem string) (*Template, error) {
		return nil, fmt.Errorf("%s:%d: %s; the variables are %s", file, line, problem, strings.Join(valid, ", "))
	}
	// The library's own provider of partials would read them from disk.
	parsed, err := mustache.ParseStringPartialsRaw(text, &mustache.StaticProvider{}, true)
	if fault, ok := errors.AsType[mustache.ParseError](err); ok {
		_, problem, _ := strings.Cut(fault.Error(), ": ")
		return refuse(fault.Line, "the template does not parse ("+problem+")")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, tag := range flatten(parsed.Tags()) {
		switch name := tag.Name(); {
		case tag.Type() == mustache.Partial:
			return refuse(lineOf(name, text), fmt.Sprintf("a template cannot include another, such as %.60q", name))
		case !slices.Contains(valid, name):
			return refuse(lineOf(name, text), fmt.Sprintf("there is no variable %.60q", name))
		}
	}
	return &Template{parsed}, nil
}

func flatten(tags []mustache.Tag) []mustache.Tag {
	var all []mustache.Tag
	for _, tag := range tags {
		all = append(all, tag)
		if tag.Type() != mustache.Variable {
			all = append(all, flatten(tag.Tags())...)
		}
	}
	return all
}

// lineOf finds a tag in the text, since the library keeps no positions.
func lineOf(name, text string) int {
	at := strings.Index(text, name) // all there is to go by if the template sets its own delimiters
	if tag, err := regexp.Compile(`\{\{\s*[#^&>{]?\s*` + regexp.QuoteMeta(name) + `\s*\}\}`); err == nil {
		if span := tag.FindStringIndex(text); span != nil {
			at = span[0]
		}
	}
	return 1 + strings.Count(text[:max(at, 0)], "\n")
}

// Render fills the template in. A value is plain text, and is never expanded in its turn.
func (t *Template) Render(v Variables) (string, error) {
	return t.parsed.Render(v.byName())
}
