package cli

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/org/pr-autopilot/internal/actions"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/workspace"
	"github.com/org/pr-autopilot/internal/text"
)

// The server refuses every request, so each client fails. What counts is whether it got past the handshake.
func TestClientsTrustTheRunnersExtraAuthority(t *testing.T) {
	var reached atomic.Bool
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		reached.Store(true)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	clients := map[string]func(Process) error{
		"the action": func(p Process) error {
			pilot, err := action{Process: p, runner: actions.Runner{Getenv: p.Getenv}, secrets: &text.Secrets{}}.pilot(false)
			if err == nil {
				_, err = pilot.GitHub.Repository(t.Context())
			}
			return err
		},
		"the terminal": func(p Process) error {
			_, err := (&terminal{Process: p, secrets: &text.Secrets{}}).connect(t.Context(), "acme/widgets")
			return err
		},
		"git": func(p Process) error {
			w, err := workspace.New(t.TempDir(), server.URL+"/acme/widgets.git", p.Environ)
			if err != nil {
				return err
			}
			defer func() { _ = w.Close() }()
			return w.Fetch(t.Context(), "dummy", pull.Ref{Branch: "fix"}, pull.Ref{Branch: "main"}, pull.Ref{})
		},
	}
	for name, call := range clients {
		for file, trusted := range map[string]bool{authority: true, "": false} {
			err := call(Process{Environ: []string{
				"NODE_EXTRA_CA_CERTS=" + file, "PATH=" + os.Getenv("PATH"), "GITHUB_REPOSITORY=acme/widgets",
				"GITHUB_SERVER_URL=" + server.URL, "GITHUB_API_URL=" + server.URL, "GITHUB_GRAPHQL_URL=" + server.URL,
				"GITHUB_TOKEN=dummy", "INPUT_GITHUB_TOKEN=dummy",
			}})
			if reached.Swap(false) != trusted {
				t.Errorf("%s, with the certificates in %q: %v", name, file, err)
			}
		}
	}
}
