package machine

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

const publicNPMRegistry = "https://registry.npmjs.org"

var (
	userInfo = lazy.Compile(`://[^/\s]*@`)
	webURL   = lazy.Compile(`https?://[^\s,|]+`)
)

// NPMRegistry is the registry that npm would use, without a final slash.
func (e Environ) NPMRegistry() string {
	return strings.TrimRight(cmp.Or(e.npmMirror(), publicNPMRegistry), "/")
}

func (e Environ) npmMirror() string {
	if registry := e.Get("npm_config_registry", "NPM_CONFIG_REGISTRY"); registry != "" {
		return registry
	}
	file := e.Get("npm_config_userconfig", "NPM_CONFIG_USERCONFIG")
	if file == "" && e.Home() != "" {
		file = filepath.Join(e.Home(), ".npmrc")
	}
	npmrc, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	var registry string
	for line := range strings.Lines(string(npmrc)) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "registry" {
			registry = os.Expand(strings.Trim(value, " \t\r\n\"'"), e.lookup)
		}
	}
	return registry
}

// MirrorVars are the variables that point package managers at mirrors, less any credentials in their URLs.
func (e Environ) MirrorVars() Environ {
	vars := e.Only("YARN_REGISTRY", "YARN_NPM_REGISTRY_SERVER", "COREPACK_NPM_REGISTRY", "BUN_CONFIG_REGISTRY",
		"GOPROXY", "GOSUMDB", "GONOSUMDB", "GONOPROXY", "GOPRIVATE",
		"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL",
		"RUSTUP_DIST_SERVER", "MVNW_REPOURL")
	if registry := e.npmMirror(); registry != "" {
		vars = append(vars, "npm_config_registry="+registry)
	}
	for i, entry := range vars {
		vars[i] = userInfo().ReplaceAllString(entry, "://")
	}
	// This says how corepack checks a mirror's signatures, and to be empty is one of its settings.
	for _, entry := range e {
		if strings.HasPrefix(entry, "COREPACK_INTEGRITY_KEYS=") {
			vars = append(vars, entry)
		}
	}
	return vars
}

// MirrorHosts lists those mirrors as host:port.
func (e Environ) MirrorHosts() []string {
	var hosts []string
	for _, address := range webURL().FindAllString(strings.Join(e.MirrorVars(), "\n"), -1) {
		if u, err := url.Parse(address); err == nil {
			hosts = append(hosts, HostPort(u))
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

// HostPort is the address that a web URL leads to.
func HostPort(u *url.URL) string {
	port := "80"
	if u.Scheme == "https" {
		port = "443"
	}
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port))
}
