package gate

import (
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// supplyChain refuses a patch that brings in code which nobody will review: a new dependency,
// an install script, or another place to get packages from. A new version of a dependency passes.
func supplyChain(p Policy, patch Patch) []offence {
	patch = patch.without(testDataGlob)
	return p.onePerFile(slices.Concat(changedManifests(patch), foreignHosts(patch), installers(patch)))
}

func changedManifests(patch Patch) []offence {
	// What moves between sections or manifests is not new.
	known := map[string]bool{}
	for _, f := range patch {
		if m := manifestOf(f.OldPath); m != nil {
			before, _ := f.outlines()
			for _, e := range before {
				known[strings.Trim(e.Text, " \t,")] = true
				for _, name := range m.dependencies(e) {
					known[name] = true
				}
			}
		}
	}
	var found []offence
	for _, f := range patch {
		m := manifestOf(f.Path)
		if m == nil {
			continue
		}
		before, after := f.outlines()
		bumps := m.bumps(before, after)
		for _, e := range after {
			text := strings.Trim(e.Text, " \t,")
			switch {
			case !e.changed:
			case m.source.In(e.full()) && !known[text]:
				found = append(found, offencef(f.Path, "line %d says where packages come from: `%s`", e.Number, text))
			case m.script.In(e.full()) && !known[text]:
				found = append(found, offencef(f.Path, "line %d runs code on install: `%s`", e.Number, text))
			case strings.HasSuffix(text, "// indirect") && bumps:
				// A new version brings its own dependencies.
			default:
				for _, name := range m.dependencies(e) {
					if !known[name] {
						found = append(found, offencef(f.Path, "it adds the dependency `%s`", name))
					}
				}
			}
		}
	}
	return found
}

// bumps reports whether a dependency's own line has changed, as it does for a new version.
func (m *manifest) bumps(before, after []entry) bool {
	changed := func(entries []entry) map[string]bool {
		names := map[string]bool{}
		for _, e := range entries {
			for _, name := range m.dependencies(e) {
				names[name] = names[name] || e.changed
			}
		}
		return names
	}
	was := changed(before)
	for name, is := range changed(after) {
		if is && was[name] {
			return true
		}
	}
	return false
}

var (
	lockFile = lazy.Compile(`(?:^|/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(?:yarn|bun|Cargo|uv|poetry|Pipfile|` +
		`Gemfile)\.lock|gradle-wrapper\.properties)$`)
	// download captures the host from which a lock file has a package fetched.
	download = lazy.Compile(`\b(?:resolved|resolution|tarball|source|url|registry|remote|` +
		`distributionUrl)\b.*?://(?:[^/@\s"]*@)?([\w.-]+(?:/rust-lang/crates\.io-index)?)`)
	publicRegistry = lazy.Compile(`^(?:registry\.(?:npmjs\.org|yarnpkg\.com)|pypi\.org|files\.pythonhosted\.org|rubygems\.org|` +
		`index\.crates\.io|services\.gradle\.org|github\.com/rust-lang/crates\.io-index)$`)
)

func isLockFile(path string) bool { return lockFile.In(path) }

func hostIn(path, line string) string {
	// In npm's lock files, a url is a place to donate.
	if !strings.Contains(line, "://") || strings.HasSuffix(path, ".json") && !strings.Contains(line, `"resolved"`) {
		return ""
	}
	return download.Capture(line)
}

// foreignHosts finds lock files that fetch from a host which they did not use before.
func foreignHosts(patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		if !isLockFile(f.Path) {
			continue
		}
		known := map[string]bool{"": true}
		for _, r := range slices.Concat(f.earlier()...) {
			known[hostIn(f.Path, r.Text)] = true
		}
		for _, line := range f.Added {
			if host := hostIn(f.Path, line.Text); !known[host] && !publicRegistry.In(host) {
				found = append(found, offencef(f.Path, "it fetches a package from %s", host))
			}
		}
	}
	return found
}

var (
	// installHook is a file that a package manager runs because it is there.
	installHook  = lazy.Compile(`(?:^|/)(?:binding\.gyp|\.pnpmfile\.cjs|extconf\.rb)$`, `^(?:crates/)?(?:[\w-]+/)?build\.rs$`)
	runsDownload = lazy.Compile(`\b(?:curl|wget)\b[^|#]*\| *(?:sudo +(?:-\w+ +)*)?(?:(?:ba|z)?sh|python3?|node)\b`, `\b(?:ba)?sh +(?:-c +"?\$|<)\((?:curl|wget)\b`)
	setsRegistry = lazy.Compile(`\b(?:GOPROXY|GOSUMDB|GONOSUMDB|GOINSECURE|(?:PIP|UV)_(?:EXTRA_)?INDEX_URL|(?i:npm_config_registry)) ?[:?]?=`,
		`\bconfig set (?:\S+:)?registry\b`, `\s--(?:registry|(?:extra-)?index-url)[ =]`)
)

// installers finds code that is fetched or run on the way to a build, outside any manifest.
func installers(patch Patch) []offence {
	var found []offence
	for _, f := range patch {
		if f.OldPath != f.Path && installHook.In(f.Path) && !installHook.In(f.OldPath) && !strings.HasSuffix(f.Path, "src/build.rs") {
			found = append(found, offencef(f.Path, "a package manager runs this new file"))
		}
		if !scripts.In(f.Path) {
			continue
		}
		for _, line := range unmatched(f.Added, f.Removed, func(l Line) string { return strings.TrimSpace(l.Text) }) {
			switch text := strings.TrimSpace(line.Text); {
			case remark.In(text):
			case runsDownload.In(text):
				found = append(found, offencef(f.Path, "line %d runs what it downloads: `%s`", line.Number, text))
			case setsRegistry.In(text):
				found = append(found, offencef(f.Path, "line %d says where packages come from: `%s`", line.Number, text))
			}
		}
	}
	return found
}
