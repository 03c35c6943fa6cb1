package gate

import "strings"

// manifest is a kind of file that says what a project installs. Its patterns match an entry's full text.
type manifest struct {
	files pattern
	// dependency captures a package's name, unless the entry is one that other matches.
	dependency, other pattern
	// list matches an entry in which every string is a package.
	list pattern
	// anySpelling is set if case and punctuation do not tell names apart.
	anySpelling bool
	// source matches an entry that says where packages come from.
	source pattern
	// script matches one that runs code when they are installed.
	script pattern
}

const (
	npmRange = `"(?:[\^~<>=v]*\d[\w.*+ |<>=^~-]*|\*|latest|next|catalog:\w*)"`
	// requirement is a Python package, in quotes.
	requirement = `["']([A-Za-z][\w.-]*)(?:\[[\w, -]*\])? ?`
)

var manifests = []manifest{
	{
		files: lazily(`(?:^|/)package\.json$`),
		// Where the section is out of sight, a version tells a dependency from a script.
		dependency: lazily(`(?i:dependencies)/"([^"]+)": *"`, `^"([^"]+)": *`+npmRange, `(?:ependencies": *\{|^"\w+ependencies":.*,) *"([^"]+)":`),
		other:      lazily(`^"(?:version|node|npm|yarn|pnpm|bun|vscode)":`, `"workspace:`),
		source: lazily(`^(?:.*(?i:dependencies|overrides|resolutions)/.*)?"[^"]+": *"(?:npm:|github:|git[+:]|https?://[^"]*\.(?:tgz|gz)")`,
			`(?i:dependencies)/"[^"]+": *"(?:https?:|[\w-]+/)`, `"registry":`),
		script: lazily(`^(?:scripts/)?"(?:(?:pre|post)?install|prepare|prepublish)": *"`, `^"scripts":.*"(?:pre|post)?install"`, `\b(?:onlyBuilt|trusted)Dependencies\b`),
	},
	{
		files:      lazily(`(?:^|/)go\.mod$`),
		dependency: lazily(`^(?:require[ /])?([\w.-]+\.\w+\S*?)(?:[/.]v\d+)? v\d`),
		source:     lazily(`=> *[^. ]`),
	},
	{
		files:       lazily(`(?:^|/)(?:[\w.-]*requirements[\w.-]*|requirements/[\w.-]+|constraints)\.(?:txt|in)$`),
		anySpelling: true,
		dependency:  lazily(`^([A-Za-z][\w.-]*) *(?:$|[\[<>=~!;@#])`),
		source:      lazily(`^(?:-[if]\b|--(?:(?:extra-)?index-url|find-links|trusted-host))`, `^[^#]*://`),
	},
	{
		files: lazily(`(?:^|/)(?:pyproject\.toml|Pipfile|setup\.py|setup\.cfg)$`),
		dependency: lazily(`(?:poetry[\w.-]*dependencies|^(?:dev-)?packages)/([\w.-]+) = ["{]`, `^([\w.-]+) = "[\^~]\d`, `install_requires/([A-Za-z][\w.-]*)`,
			requirement+`(?:[<>]=?|[=~!]=) ?\d`),
		list: lazily(`(?:^|/|project\.)(?:(?:optional-|dev-)?dependencies|dependency-groups|(?:\w+_)?requires?)(?:/| ?=)`), anySpelling: true,
		other:  lazily(`(?:^|/)(?:python|requires-python|python_requires) ?=`),
		source: lazily(`^\[+(?:tool\.(?:uv\.index|poetry\.source|pdm\.source)|source)\]`, `\b(?:index[-_]url|find-links|dependency_links)\b`, `\bgit(?: = "|\+)`, ` @ https?:`, `(?:source|index)/url =`),
		script: lazily(`\bcmdclass\b`, `\bbackend-path\b`),
	},
	{
		files: lazily(`(?:^|/)Cargo\.toml$`),
		dependency: lazily(`dependencies/([\w-]+)(?:\.\w+)? *=`, `^\[[^\]]*dependencies\.([\w-]+)\]`,
			`^([\w-]+) *= *(?:"[\^~=]?\d[\d.]*"|\{.*\b(?:version|git) *=)`),
		other:  lazily(`^(?:version|edition|rust-version|resolver) *=`, `\b(?:path|workspace) *= *["t]`),
		source: lazily(`\b(?:git|registry) *= *"`, `^\[(?:patch|replace)\b`),
		script: lazily(`^(?:package/)?build *= *"`),
	},
	{
		files:      lazily(`(?:^|/)(?:Gemfile|gems\.rb|[^/]*\.gemspec)$`),
		dependency: lazily(`\b(?:gem|add_\w*dependency)[ (]+["']([\w.-]+)`),
		source:     lazily(`\bsource[ (:]+["']\w+://`, `\bgit(?:hub)?(?::| =>) `),
		script:     lazily(`\.extensions\b`),
	},
	{
		files:      lazily(`(?:^|/)composer\.json$`),
		dependency: lazily(`^(?:require(?:-dev)?/)?"([\w.-]+/[\w.-]+)": *"`),
		source:     lazily(`^(?:"repositories"|repositories/.*"url")`, `"type": *"(?:vcs|composer)"`),
		script:     lazily(`\b(?:pre|post)-(?:install-cmd|update-cmd|autoload-dump|package-install)\b`, `allow-plugins\b.*true`),
	},
	{
		files:      lazily(`(?:^|/)pom\.xml$`),
		dependency: lazily(`<artifactId>([^<]+)<`),
		other:      lazily(`(?:exclusion|parent|^project)/<artifactId>`),
		source:     lazily(`(?:^|[rR]epositories/)(?:<(?:pluginR|r)epository>|(?:pluginR|r)epository/<url>)`),
	},
	{
		files: lazily(`\.gradle(?:\.kts)?$`, `\.versions\.toml$`),
		dependency: lazily(`(?:(?i:implementation|api|only|processor|compile|kapt|ksp|classpath|platform)[ (]+|(?:module|\w) = )["']([\w.-]+:[\w.-]+)`,
			`\bgroup ?[:=] ?["'][^"']+["'], *name ?[:=] ?["']([\w.-]+)`, `\bid[ (]+["']([\w.-]+)["']\)? version`),
		source: lazily(`\bmaven ?(?:\{.*\burl\b|\(["u]|/(?:url|setUrl))`, `\b(?:jcenter|mavenLocal)\(`, `\bapply from: ["']http`),
	},
	{
		files:      lazily(`\.(?:[cf]sproj|vbproj|props|targets)$`, `(?:^|/)packages\.config$`),
		dependency: lazily(`<(?:(?:Global)?Package(?:Reference|Version) +Include|package +id)="([^"]+)"`),
		source:     lazily(`<Restore(?:AdditionalProject)?Sources>`),
	},
	{
		files: lazily(`(?i)(?:^|/)(?:\.npmrc|\.yarnrc(?:\.yml)?|bunfig\.toml|pnpm-workspace\.yaml|pip\.(?:conf|ini)|uv\.toml|\.pypirc|nuget\.config|\.gemrc|` +
			`\.cargo/config(?:\.toml)?|\.bundle/config|\.mvn/[\w./-]+|gradle-wrapper\.properties)$`),
		source: lazily(`(?i:registry|index[-_]url|trusted-host|replace-with|mirror|strict-ssl)`, `<add .*://`, `(?:^|/)url ?=`),
		script: lazily(`ignore-scripts ?= ?false`, `\benableScripts: true`, `\b(?:onlyBuiltDependencies|allowBuilds|yarnPath|script-shell|rustc-wrapper)\b`),
	},
}

func manifestOf(path string) *manifest {
	for i := range manifests {
		if manifests[i].files.in(path) {
			return &manifests[i]
		}
	}
	return nil
}

// dependencies lists the packages that an entry names, each in one spelling.
func (m *manifest) dependencies(e entry) []string {
	text := e.full()
	if m.dependency == nil || m.other.in(text) {
		return nil
	}
	found := m.dependency.captures(text)
	if m.list.in(text) {
		found = append(found, listed.captures(text)...)
	}
	for i, name := range found {
		if m.anySpelling {
			found[i] = strings.ToLower(strings.NewReplacer("_", "-", ".", "-").Replace(name))
		}
	}
	return found
}

var listed = lazily(`(?:[\[,/] *)` + requirement + `["';@<>=~!]`)
