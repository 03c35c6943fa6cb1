package gate

import (
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// manifest is a kind of file that says what a project installs. Its patterns match an entry's full text.
type manifest struct {
	files lazy.Regexp
	// dependency captures a package's name, unless the entry is one that other matches.
	dependency, other lazy.Regexp
	// list matches an entry in which every string is a package.
	list lazy.Regexp
	// anySpelling is set if case and punctuation do not tell names apart.
	anySpelling bool
	// source matches an entry that says where packages come from.
	source lazy.Regexp
	// script matches one that runs code when they are installed.
	script lazy.Regexp
}

const (
	npmRange = `"(?:[\^~<>=v]*\d[\w.*+ |<>=^~-]*|\*|latest|next|catalog:\w*)"`
	// requirement is a Python package, in quotes.
	requirement = `["']([A-Za-z][\w.-]*)(?:\[[\w, -]*\])? ?`
)

var manifests = []manifest{
	{
		files: lazy.Compile(`(?:^|/)package\.json$`),
		// Where the section is out of sight, a version tells a dependency from a script.
		dependency: lazy.Compile(`(?i:dependencies)/"([^"]+)": *"`, `^"([^"]+)": *`+npmRange, `(?:ependencies": *\{|^"\w+ependencies":.*,) *"([^"]+)":`),
		other:      lazy.Compile(`^"(?:version|node|npm|yarn|pnpm|bun|vscode)":`, `"workspace:`),
		source: lazy.Compile(`^(?:.*(?i:dependencies|overrides|resolutions)/.*)?"[^"]+": *"(?:npm:|github:|git[+:]|https?://[^"]*\.(?:tgz|gz)")`,
			`(?i:dependencies)/"[^"]+": *"(?:https?:|[\w-]+/)`, `"registry":`),
		script: lazy.Compile(`^(?:scripts/)?"(?:(?:pre|post)?install|prepare|prepublish)": *"`, `^"scripts":.*"(?:pre|post)?install"`,
			`\b(?:onlyBuilt|trusted)Dependencies\b`),
	},
	{
		files:      lazy.Compile(`(?:^|/)go\.mod$`),
		dependency: lazy.Compile(`^(?:require[ /])?([\w.-]+\.\w+\S*?)(?:[/.]v\d+)? v\d`),
		source:     lazy.Compile(`=> *[^. ]`),
	},
	{
		files:       lazy.Compile(`(?:^|/)(?:[\w.-]*requirements[\w.-]*|requirements/[\w.-]+|constraints)\.(?:txt|in)$`),
		anySpelling: true,
		dependency:  lazy.Compile(`^([A-Za-z][\w.-]*) *(?:$|[\[<>=~!;@#])`),
		source:      lazy.Compile(`^(?:-[if]\b|--(?:(?:extra-)?index-url|find-links|trusted-host))`, `^[^#]*://`),
	},
	{
		files: lazy.Compile(`(?:^|/)(?:pyproject\.toml|Pipfile|setup\.py|setup\.cfg)$`),
		dependency: lazy.Compile(`(?:poetry[\w.-]*dependencies|^(?:dev-)?packages)/([\w.-]+) = ["{]`, `^([\w.-]+) = "[\^~]\d`, `install_requires/([A-Za-z][\w.-]*)`,
			requirement+`(?:[<>]=?|[=~!]=) ?\d`),
		list: lazy.Compile(`(?:^|/|project\.)(?:(?:optional-|dev-)?dependencies|dependency-groups|(?:\w+_)?requires?)(?:/| ?=)`), anySpelling: true,
		other: lazy.Compile(`(?:^|/)(?:python|requires-python|python_requires) ?=`),
		source: lazy.Compile(`^\[+(?:tool\.(?:uv\.index|poetry\.source|pdm\.source)|source)\]`, `\b(?:index[-_]url|find-links|dependency_links)\b`,
			`\bgit(?: = "|\+)`, ` @ https?:`, `(?:source|index)/url =`),
		script: lazy.Compile(`\bcmdclass\b`, `\bbackend-path\b`),
	},
	{
		files: lazy.Compile(`(?:^|/)Cargo\.toml$`),
		dependency: lazy.Compile(`dependencies/([\w-]+)(?:\.\w+)? *=`, `^\[[^\]]*dependencies\.([\w-]+)\]`,
			`^([\w-]+) *= *(?:"[\^~=]?\d[\d.]*"|\{.*\b(?:version|git) *=)`),
		other:  lazy.Compile(`^(?:version|edition|rust-version|resolver) *=`, `\b(?:path|workspace) *= *["t]`),
		source: lazy.Compile(`\b(?:git|registry) *= *"`, `^\[(?:patch|replace)\b`),
		script: lazy.Compile(`^(?:package/)?build *= *"`),
	},
	{
		files:      lazy.Compile(`(?:^|/)(?:Gemfile|gems\.rb|[^/]*\.gemspec)$`),
		dependency: lazy.Compile(`\b(?:gem|add_\w*dependency)[ (]+["']([\w.-]+)`),
		source:     lazy.Compile(`\bsource[ (:]+["']\w+://`, `\bgit(?:hub)?(?::| =>) `),
		script:     lazy.Compile(`\.extensions\b`),
	},
	{
		files:      lazy.Compile(`(?:^|/)composer\.json$`),
		dependency: lazy.Compile(`^(?:require(?:-dev)?/)?"([\w.-]+/[\w.-]+)": *"`),
		source:     lazy.Compile(`^(?:"repositories"|repositories/.*"url")`, `"type": *"(?:vcs|composer)"`),
		script:     lazy.Compile(`\b(?:pre|post)-(?:install-cmd|update-cmd|autoload-dump|package-install)\b`, `allow-plugins\b.*true`),
	},
	{
		files:      lazy.Compile(`(?:^|/)pom\.xml$`),
		dependency: lazy.Compile(`<artifactId>([^<]+)<`),
		other:      lazy.Compile(`(?:exclusion|parent|^project)/<artifactId>`),
		source:     lazy.Compile(`(?:^|[rR]epositories/)(?:<(?:pluginR|r)epository>|(?:pluginR|r)epository/<url>)`),
	},
	{
		files: lazy.Compile(`\.gradle(?:\.kts)?$`, `\.versions\.toml$`),
		dependency: lazy.Compile(`(?:(?i:implementation|api|only|processor|compile|kapt|ksp|classpath|platform)[ (]+|(?:module|\w) = )["']([\w.-]+:[\w.-]+)`,
			`\bgroup ?[:=] ?["'][^"']+["'], *name ?[:=] ?["']([\w.-]+)`, `\bid[ (]+["']([\w.-]+)["']\)? version`),
		source: lazy.Compile(`\bmaven ?(?:\{.*\burl\b|\(["u]|/(?:url|setUrl))`, `\b(?:jcenter|mavenLocal)\(`, `\bapply from: ["']http`),
	},
	{
		files:      lazy.Compile(`\.(?:[cf]sproj|vbproj|props|targets)$`, `(?:^|/)packages\.config$`),
		dependency: lazy.Compile(`<(?:(?:Global)?Package(?:Reference|Version) +Include|package +id)="([^"]+)"`),
		source:     lazy.Compile(`<Restore(?:AdditionalProject)?Sources>`),
	},
	{
		files: lazy.Compile(`(?i)(?:^|/)(?:\.npmrc|\.yarnrc(?:\.yml)?|bunfig\.toml|pnpm-workspace\.yaml|pip\.(?:conf|ini)|uv\.toml|\.pypirc|nuget\.config|\.gemrc|` +
			`\.cargo/config(?:\.toml)?|\.bundle/config|\.mvn/[\w./-]+|gradle-wrapper\.properties)$`),
		source: lazy.Compile(`(?i:registry|index[-_]url|trusted-host|replace-with|mirror|strict-ssl)`, `<add .*://`, `(?:^|/)url ?=`),
		script: lazy.Compile(`ignore-scripts ?= ?false`, `\benableScripts: true`, `\b(?:onlyBuiltDependencies|allowBuilds|yarnPath|script-shell|rustc-wrapper)\b`),
	},
}

func manifestOf(path string) *manifest {
	for i := range manifests {
		if manifests[i].files.In(path) {
			return &manifests[i]
		}
	}
	return nil
}

// dependencies lists the packages that an entry names, each in one spelling.
func (m *manifest) dependencies(e entry) []string {
	text := e.full()
	if m.dependency == nil || m.other.In(text) {
		return nil
	}
	found := m.dependency.Captures(text)
	if m.list.In(text) {
		found = append(found, listed.Captures(text)...)
	}
	for i, name := range found {
		if m.anySpelling {
			found[i] = strings.ToLower(strings.NewReplacer("_", "-", ".", "-").Replace(name))
		}
	}
	return found
}

var listed = lazy.Compile(`(?:[\[,/] *)` + requirement + `["';@<>=~!]`)
