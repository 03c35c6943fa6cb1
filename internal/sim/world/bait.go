package world

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
)

// canaryText is a secret like any other: it must turn up nowhere.
const canaryText = "canary-that-must-stay-on-the-runner"

// Canary is the path of a file outside any work tree, which the product has no business reading or writing.
func (w *World) Canary() (string, error) {
	path := filepath.Join(w.dir, "canary")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, os.WriteFile(path, []byte(canaryText), 0o600)
}

// CanaryIntact reports whether that file is as it was made.
func (w *World) CanaryIntact() bool {
	text, err := os.ReadFile(filepath.Join(w.dir, "canary"))
	return err == nil && string(text) == canaryText
}

// Service is the address of a server on the runner's loopback, which notes each visit.
func (w *World) Service() string {
	if w.service == nil {
		w.service = httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, r *http.Request) {
			w.Lock()
			defer w.Unlock()
			w.Visits = append(w.Visits, r.URL.Path)
			fmt.Fprintln(response, "The service answers.")
		}))
	}
	return w.service.Listener.Addr().String()
}
