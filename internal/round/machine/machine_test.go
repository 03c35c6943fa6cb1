package machine_test

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/round/machine"
)

func TestMirrorsAreNamedWithoutTheirCredentials(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, ".npmrc"), []byte("@a:registry=https://scoped.test\nregistry = \"https://${HOST}/npm/\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	environ := machine.Environ{"HOME=" + home, "HOST=npm.test", "GOPROXY=http://ann:dummy@go.test:3000|https://other.test,direct"}

	want := []any{
		"https://npm.test/npm",
		machine.Environ{"GOPROXY=http://go.test:3000|https://other.test,direct", "npm_config_registry=https://npm.test/npm/"},
		[]string{"go.test:3000", "npm.test:443", "other.test:443"},
	}
	if diff := cmp.Diff(want, []any{environ.NPMRegistry(), environ.MirrorVars(), environ.MirrorHosts()}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTransportTrustsOnlyWhatTheRunnerDoes(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	for file, trusted := range map[string]bool{authority: true, "": false} {
		client := http.Client{Transport: machine.Environ{"NODE_EXTRA_CA_CERTS=" + file}.Transport()}
		response, err := client.Get(server.URL)
		if err == nil {
			_ = response.Body.Close()
		}
		if (err == nil) != trusted {
			t.Errorf("with the certificates in %q: %v", file, err)
		}
	}
}
