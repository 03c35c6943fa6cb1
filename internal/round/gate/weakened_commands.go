package gate

import (
	"path"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	// scripts are the files that say how a project is tested.
	scripts = lazy.Compile(`(?i)(?:^|/)(?:(?:gnu)?makefile|justfile|jenkinsfile|rakefile|dockerfile|package\.json|composer\.json|deno\.jsonc?|`+
		`tox\.ini|pyproject\.toml|(?:\.?mise|makefile)\.toml|taskfile\.ya?ml|\.(?:travis|gitlab-ci)\.yml|azure-pipelines\.yml)$`,
		`\.(?:mk|sh|bash|ps1)$`, `^\.(?:github|circleci|buildkite)/.*\.ya?ml$`, `^(?:scripts?|bin|ci)/[\w-]+$`)

	testRunner = lazy.Compile(`(?:^|[\s"'/;&|@(-])(?:(?:go|richgo|\$\(GO\)|cargo|dotnet|deno|bun|mix|swift|rake|rails|artisan|manage\.py|` +
		`playwright) (?:\+\S+ )?(?:test|nextest|spec)|` +
		`(?:npm|pnpm|yarn|bun|composer)(?: run)? test[\w:-]*|(?:make|\$\(MAKE\)|just) (?:test|check)[\w-]*|(?:mvnw?|gradlew?) (?:\S+ )*?(?:test|` +
		`verify|check|build|install|package)|` +
		`node (?:\S+ )*?--test|-m unittest|py\.?test|gotestsum|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|tox|nox)(?:$|[\s"';])`)
	lintRunner = lazy.Compile(`(?:^|[\s"'/;&|@(-])(?:go vet|golangci-lint run|staticcheck|cargo clippy|(?:npm|pnpm|yarn|bun)(?: run)? (?:lint|` +
		`typecheck)[\w:-]*|make lint|` +
		`eslint|biome (?:check|lint|ci)|oxlint|tsc (?:\S+ )*?(?:--noEmit|--project|-p|-b)|ruff check|flake8|pylint|mypy|pyright|rubocop|phpstan|` +
		`psalm|phpcs|shellcheck)(?:$|[\s"';])`)
	// mention is a line that names a tool and does not run it.
	mention = lazy.Compile(`^\s*(?:#|//|(?:- |@)?(?:echo|curl|wget|chmod|which) [^&;|]*$|-? ?(?:name|description|uses|key):|\[)`,
		`\b(?:pip3?|npm|pnpm|yarn|gem|go|brew|apt-get|cargo) (?:install|add|i)\b[^&;]*$`,
		`^\s*"?[@\w/.-]+"?(?:,|: *[\[{]| *[=<>~]=.*| = ["{][\d^~>* ].*|: "[\d^~<>*].*)?,?$`)
	scriptName = lazy.Compile(`^\s*"[^"]*":`, `^\s*-? ?(?:run|script|commands?|cmd) ?[:=]`)
)

// purpose is what a command runs.
type purpose string

const (
	runsTests  purpose = "tests"
	runsLinter purpose = "linter"
)

// toolIn is a tool, and the file that runs it.
type toolIn struct{ tool, path string }

// command is a run of tests or of a linter.
type command struct {
	row // all of its line
	toolIn
	purpose purpose
	// narrowings are the options by which it does less, and targets the places that it names.
	narrowings, targets []string
}

func (c command) key() string { return c.tool + " " + strings.Trim(c.Text, " \t,") }

// continued joins the rows that a backslash makes one line of.
func continued(rows []row) []row {
	var joined []row
	for i := 0; i < len(rows); i++ {
		line, parts := rows[i], []string{rows[i].Text}
		for ; strings.HasSuffix(rows[i].Text, `\`) && i+1 < len(rows); i++ {
			parts[len(parts)-1] = strings.TrimSuffix(parts[len(parts)-1], `\`)
			parts, line.changed = append(parts, strings.TrimSpace(rows[i+1].Text)), line.changed || rows[i+1].changed
		}
		line.Text = strings.Join(parts, "")
		joined = append(joined, line)
	}
	return joined
}

func commandsIn(file string, rows []row) []command {
	if !scripts.In(file) {
		return nil
	}
	const mostOnALine = 8
	var found []command
	for _, line := range continued(rows) {
		// A bare name in a script runs the tool, and one in a manifest asks for it.
		if mention.In(line.Text) && (!strings.HasPrefix(line.Text, "\t") && path.Ext(file) != ".sh" || strings.ContainsAny(line.Text, "# ")) {
			continue
		}
		text := scriptName().ReplaceAllString(line.Text, "")
		find := func(purpose purpose, runner lazy.Regexp) {
			start := 0
			for _, part := range strings.SplitAfterN(text, "&&", mostOnALine) {
				if at := runner().FindStringIndex(part); at != nil {
					tool, arguments := strings.Trim(part[at[0]:at[1]], " \t\"'/;&|@(-"), text[start+at[1]:]
					found = append(found, command{line, toolIn{tool, file}, purpose, narrowingsIn(line.Text, tool+" "+arguments), targetsIn(arguments)})
				}
				start += len(part)
			}
		}
		find(runsTests, testRunner)
		find(runsLinter, lintRunner)
	}
	return found
}

// narrowedCommands finds commands that are gone, or that run or heed less than they did.
func narrowedCommands(patch Patch) []offence {
	var before, after []command
	for _, f := range patch {
		for _, part := range f.passages {
			before, after = append(before, commandsIn(f.OldPath, part.before)...), append(after, commandsIn(f.Path, part.after)...)
		}
	}
	gone, fresh := unmatched(before, after, command.key), unmatched(after, before, command.key)
	successions := successionsOf(patch, gone, fresh)
	carriesOn := heirs(patch, before, after)
	var found []offence
	compared := map[toolIn]int{}
	for _, old := range gone {
		if !carriesOn(old) {
			found = append(found, offencef(old.path, "`%s` no longer runs", strings.TrimSpace(old.Text)))
		} else if compared[old.toolIn]++; compared[old.toolIn] <= maxPaired {
			found = append(found, old.narrowedBy(successions[old.toolIn])...)
		}
	}
	return found
}

func successionsOf(patch Patch, gone, fresh []command) map[toolIn]succession {
	var paths []string
	for _, f := range patch {
		if IsTest(f.OldPath) && (f.Deleted || f.OldPath != f.Path) {
			paths = append(paths, f.OldPath+"/")
		}
	}
	was, successors := map[toolIn][]string{}, map[toolIn][]command{}
	for _, c := range gone {
		was[c.toolIn] = append(was[c.toolIn], c.targets...)
	}
	for _, c := range fresh {
		if len(successors[c.toolIn]) < maxPaired {
			successors[c.toolIn] = append(successors[c.toolIn], c)
		}
	}
	successions, moved := map[toolIn]succession{}, placesOf(paths)
	for tool, targets := range was {
		successions[tool] = succession{successors[tool], placesOf(targets), moved}
	}
	return successions
}

// heirs returns a test of whether anything takes over from a command that is gone: a changed line
// with the same tool, a new tool for the same purpose, or another file in place of its own.
func heirs(patch Patch, before, after []command) func(command) bool {
	had, changedTools, hasNewTool := map[string]bool{}, map[string]bool{}, map[purpose]bool{}
	for _, c := range before {
		had[c.tool] = true
	}
	for _, c := range after {
		if c.changed {
			changedTools[c.tool], hasNewTool[c.purpose] = true, hasNewTool[c.purpose] || !had[c.tool]
		}
	}
	// A script that gives way to another may be in a syntax that only names the tool.
	deleted, written := map[string]bool{}, wording{}
	for _, f := range patch {
		if deleted[f.Path] = f.Deleted; scripts.In(f.Path) {
			for _, line := range f.Added {
				written.add(line.Text)
			}
		}
	}
	return func(c command) bool {
		return changedTools[c.tool] || hasNewTool[c.purpose] || deleted[c.path] && written.hasAll(c.tool)
	}
}

// narrowedBy finds nothing if one successor does as much: the others are shortcuts beside it.
func (c command) narrowedBy(s succession) []offence {
	var found []offence
	lost := s.loses(c)
	for _, next := range s.successors {
		how := next.narrows(c, s, lost)
		if how == "" {
			return nil
		}
		found = append(found, offencef(next.path, "line %d narrows the %s with `%s`", next.Number, next.purpose, how))
	}
	return found
}
