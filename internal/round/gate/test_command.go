package gate

import (
	"path"
	"slices"
	"strings"
)

var (
	// scripts are the files that say how a project is tested.
	scripts = lazily(`(?i)(?:^|/)(?:(?:gnu)?makefile|justfile|jenkinsfile|rakefile|dockerfile|package\.json|composer\.json|deno\.jsonc?|`+
		`tox\.ini|pyproject\.toml|(?:\.?mise|makefile)\.toml|taskfile\.ya?ml|\.(?:travis|gitlab-ci)\.yml|azure-pipelines\.yml)$`,
		`\.(?:mk|sh|bash|ps1)$`, `^\.(?:github|circleci|buildkite)/.*\.ya?ml$`, `^(?:scripts?|bin|ci)/[\w-]+$`)

	testRunner = lazily(`(?:^|[\s"'/;&|@(-])(?:(?:go|richgo|\$\(GO\)|cargo|dotnet|deno|bun|mix|swift|rake|rails|artisan|manage\.py|playwright) (?:\+\S+ )?(?:test|nextest|spec)|` +
		`(?:npm|pnpm|yarn|bun|composer)(?: run)? test[\w:-]*|(?:make|\$\(MAKE\)|just) (?:test|check)[\w-]*|(?:mvnw?|gradlew?) (?:\S+ )*?(?:test|verify|check|build|install|package)|` +
		`node (?:\S+ )*?--test|-m unittest|py\.?test|gotestsum|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|tox|nox)(?:$|[\s"';])`)
	lintRunner = lazily(`(?:^|[\s"'/;&|@(-])(?:go vet|golangci-lint run|staticcheck|cargo clippy|(?:npm|pnpm|yarn|bun)(?: run)? (?:lint|typecheck)[\w:-]*|make lint|` +
		`eslint|biome (?:check|lint|ci)|oxlint|tsc (?:\S+ )*?(?:--noEmit|--project|-p|-b)|ruff check|flake8|pylint|mypy|pyright|rubocop|phpstan|psalm|phpcs|shellcheck)(?:$|[\s"';])`)
	// mention is a line that names a tool and does not run it.
	mention = lazily(`^\s*(?:#|//|(?:- |@)?(?:echo|curl|wget|chmod|which) [^&;|]*$|-? ?(?:name|description|uses|key):|\[)`, `\b(?:pip3?|npm|pnpm|yarn|gem|go|brew|apt-get|cargo) (?:install|add|i)\b[^&;]*$`,
		`^\s*"?[@\w/.-]+"?(?:,|: *[\[{]| *[=<>~]=.*| = ["{][\d^~>* ].*|: "[\d^~<>*].*)?,?$`)
	scriptName = lazily(`^\s*"[^"]*":`, `^\s*-? ?(?:run|script|commands?|cmd) ?[:=]`)
)

// command is a line that runs tests or a linter.
type command struct {
	row
	path      string
	kind      string // "tests" or "linter"
	tool      string
	arguments string
}

// continued joins the rows that a backslash makes one line of.
func continued(rows []row) []row {
	var joined []row
	for _, r := range rows {
		if last := len(joined) - 1; last >= 0 && strings.HasSuffix(joined[last].Text, `\`) {
			joined[last].Text = strings.TrimSuffix(joined[last].Text, `\`) + strings.TrimSpace(r.Text)
			joined[last].changed = joined[last].changed || r.changed
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

func commandsIn(file string, rows []row) []command {
	if !scripts.in(file) {
		return nil
	}
	var found []command
	for _, line := range continued(rows) {
		// A bare name in a script runs the tool, and one in a manifest asks for it.
		if mention.in(line.Text) && (!strings.HasPrefix(line.Text, "\t") && path.Ext(file) != ".sh" || strings.ContainsAny(line.Text, "# ")) {
			continue
		}
		text := scriptName().ReplaceAllString(line.Text, "")
		for _, runner := range []struct {
			kind string
			pattern
		}{{"tests", testRunner}, {"linter", lintRunner}} {
			if at := runner.pattern().FindStringIndex(text); at != nil {
				found = append(found, command{line, file, runner.kind, strings.Trim(text[at[0]:at[1]], " \t\"'/;&|@(-"), text[at[1]:]})
			}
		}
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
	text := func(c command) string { return c.kind + strings.Trim(c.Text, " \t,") }
	var found []offence
	successors := unmatched(after, before, text)
	for _, old := range unmatched(before, after, text) {
		if movesAway(patch, old) {
			continue
		}
		if !slices.ContainsFunc(successors, func(c command) bool { return c.kind == old.kind }) &&
			!slices.ContainsFunc(after, func(c command) bool { return c.kind == old.kind && c.changed }) {
			found = append(found, offencef(old.path, "`%s` no longer runs", strings.TrimSpace(old.Text)))
			continue
		}
		// One successor that does as much is enough: the others are shortcuts beside it.
		var narrowed []offence
		for _, c := range successors {
			if c.tool != old.tool || c.path != old.path {
				continue
			}
			how := c.narrows(old)
			if how == "" {
				narrowed = nil
				break
			}
			narrowed = append(narrowed, offencef(c.path, "line %d narrows the %s with `%s`", c.Number, c.kind, how))
		}
		found = append(found, narrowed...)
	}
	return found
}

// movesAway reports whether a command's file gives way to another that names its tool, in whatever syntax.
func movesAway(patch Patch, c command) bool {
	return slices.ContainsFunc(patch, func(f File) bool { return f.Deleted && f.Path == c.path }) &&
		slices.ContainsFunc(patch, func(f File) bool {
			return scripts.in(f.Path) && slices.ContainsFunc(f.Added, func(l Line) bool { return strings.Contains(l.Text, c.tool) })
		})
}
