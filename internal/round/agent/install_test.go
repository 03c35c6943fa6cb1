package agent

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/round/machine"
)

func tarball(t *testing.T, program string) []byte {
	t.Helper()
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, file := range [][2]string{{"package/README.md", "Read me."}, {"package/claude", program}, {"package/package.json", "{}"}} {
		headerErr := archive.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))})
		if _, err := archive.Write([]byte(file[1])); errors.Join(headerErr, err) != nil {
			t.Fatal(headerErr, err)
		}
	}
	if err := errors.Join(archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestInstall(t *testing.T) {
	genuine := tarball(t, "the program")
	hash := sha512.Sum512(genuine)
	pinned := release{platform: "linux-x64", sha512: base64.StdEncoding.EncodeToString(hash[:])}

	tests := []struct {
		name    string
		served  []byte
		outages int
		wantErr string
	}{
		{"the pinned package is installed, once", genuine, 0, ""},
		{"a registry that fails once is asked again", genuine, 1, ""},
		{"another package is refused", tarball(t, "something else"), 0, "pinned SHA-512"},
		{"half a package is refused", genuine[:len(genuine)/2], 0, "unexpected EOF"},
		{"a registry without it is named", nil, 0, "404 Not Found"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if tt.outages--; tt.outages >= 0 {
					w.WriteHeader(http.StatusBadGateway)
					return
				}
				if tt.served == nil || r.URL.Path != "/npm/@anthropic-ai/claude-code-linux-x64/-/claude-code-linux-x64-"+Version+".tgz" {
					http.NotFound(w, r)
					return
				}
				_, _ = w.Write(tt.served)
			}))
			defer registry.Close()
			cache := t.TempDir()
			environ, log := machine.Environ{"RUNNER_TOOL_CACHE=" + cache, "npm_config_registry=" + registry.URL + "/npm/"}, slog.New(slog.DiscardHandler)

			_, err := pinned.install(t.Context(), environ, log)
			if tt.wantErr != "" {
				left, _ := filepath.Glob(cache + "/*/*/*")
				if err == nil || !strings.Contains(err.Error(), tt.wantErr) || len(left) > 0 {
					t.Errorf("got %v, leaving %v; want %q", err, left, tt.wantErr)
				}
				return
			}
			registry.Close()
			path, againErr := pinned.install(t.Context(), environ, log)
			program, readErr := os.ReadFile(path)
			if err := errors.Join(err, againErr, readErr); err != nil || string(program) != "the program" {
				t.Errorf("installed %q, %v", program, err)
			}
		})
	}
}
