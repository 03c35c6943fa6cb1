package world

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/cache"
)

// EmptyToolCache has the next job install Claude Code, from an npm registry on loopback.
func (w *World) EmptyToolCache() error {
	tools, err := os.MkdirTemp(w.dir, "tools-")
	if err != nil {
		return err
	}
	if w.registry == nil {
		routes := http.NewServeMux()
		routes.HandleFunc("GET /{scope}/{name}/-/{tarball}", serveTarball)
		w.registry = httptest.NewServer(routes)
	}
	w.Env = append(w.Env, "RUNNER_TOOL_CACHE="+tools, "npm_config_registry="+w.registry.URL)
	return nil
}

func serveTarball(response http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	version := strings.TrimSuffix(strings.TrimPrefix(r.PathValue("tarball"), name+"-"), ".tgz")
	path, err := cache.Tarball(r.PathValue("scope") + "/" + name + "@" + version)
	if err != nil {
		http.Error(response, err.Error(), http.StatusBadGateway)
		return
	}
	http.ServeFile(response, r, path)
}
