package agent

import (
	"archive/tar"
	"bufio"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/klauspost/pgzip"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// Version is the release of Claude Code that we run.
const Version = "2.1.358"

const (
	downloadTimeout = 10 * time.Minute
	maxProgramSize  = 1 << 30
)

// release is one platform's npm package.
type release struct {
	platform string
	sha512   string // of the tarball, as npm spells it
}

func releaseFor(goos, goarch string) (release, bool) {
	r, ok := map[string]release{
		"linux/amd64":  {"linux-x64", "hJzq7K+oWwLZAe6VlpCAvk2WE3ZQKybzSveBE3a+9VD5ICQHkoc+J5wu1aiabJuTafMImHES9i9CQYI6LfF1KA=="},
		"linux/arm64":  {"linux-arm64", "Ygp6cwBQruDgABJMGuNqU9vzBke06TY2XnS6TWr+7LgQfiKSBwqrrTFmKCICdVQRZIw1+Z8OToxAMqvUq+caEg=="},
		"darwin/amd64": {"darwin-x64", "4+KFh39Rxp5rUTftGUZS4abMb0rtfyhvRVd/6NWoktIBsE+lmfMMVMmGipq1NKS+oUIRRyvpqfkBM54PYA9quw=="},
		"darwin/arm64": {"darwin-arm64", "ygAGn2BPSlrr3kACiuPG5P3keIb4MEJaUFVWIdquH2Y+3cTrIwWKCowp1HqBfQi3UUS+q0YCMK0v3LqucM0Q2A=="},
	}[goos+"/"+goarch]
	return r, ok
}

// Install returns the path of the pinned Claude Code, and downloads it if the cache lacks it.
func Install(ctx context.Context, environ machine.Environ, log *slog.Logger) (string, error) {
	r, ok := releaseFor(runtime.GOOS, runtime.GOARCH)
	if !ok {
		return "", fmt.Errorf("there is no pinned Claude Code for %s/%s: install version %s and name it in `claude-path`",
			runtime.GOOS, runtime.GOARCH, Version)
	}
	return r.install(ctx, environ, log)
}

func (r release) install(ctx context.Context, environ machine.Environ, log *slog.Logger) (string, error) {
	if environ.CacheDir() == "" {
		return "", errors.New("there is nowhere to install Claude Code: set HOME or RUNNER_TOOL_CACHE")
	}
	path, err := filepath.Abs(filepath.Join(environ.CacheDir(), "claude-code-"+Version+"-"+r.platform, "claude"))
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	log.Info("Installing Claude Code " + Version)
	download := func() (string, error) { return path, r.download(ctx, environ, path) }
	if _, err := machine.Retry(ctx, download, mayPass); err != nil {
		return "", fmt.Errorf("install Claude Code %s: %w; check the npm registry that this machine uses "+
			"(npm_config_registry), or name an installed copy in `claude-path`", Version, err)
	}
	return path, nil
}

// download unpacks the program as it arrives, and gives it its name only once the hash is right.
func (r release) download(ctx context.Context, environ machine.Environ, path string) error {
	name := "claude-code-" + r.platform
	address := fmt.Sprintf("%s/@anthropic-ai/%s/-/%s-%s.tgz", environ.NPMRegistry(), name, name, Version)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return errors.New("the registry's address is not a URL")
	}
	request.Header.Set("Accept-Encoding", "identity")
	response, err := (&http.Client{Transport: environ.Transport(), Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return &refusal{request.URL.Host, response.StatusCode}
	}

	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())

	hash := sha512.New()
	err = unpack(partial, bufio.NewReaderSize(io.TeeReader(response.Body, hash), 1<<20))
	if err := errors.Join(err, partial.Chmod(0o755), partial.Close()); err != nil {
		return err
	}
	if base64.StdEncoding.EncodeToString(hash.Sum(nil)) != r.sha512 {
		return fmt.Errorf("%s: %w", request.URL.Host, errWrongPackage)
	}
	return os.Rename(partial.Name(), path)
}

var errWrongPackage = errors.New("the package does not have the pinned SHA-512 hash")

// refusal is a registry's answer that is no package.
type refusal struct {
	host   string
	status int
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s answered %d %s", r.host, r.status, http.StatusText(r.status))
}

// mayPass tells a fault of the network or the registry from a package that is missing or wrong.
func mayPass(err error) bool {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError
	}
	_, disk := errors.AsType[*fs.PathError](err)
	return !disk && !errors.Is(err, errWrongPackage)
}

// unpack copies the program out of a package, and reads the package to its end.
func unpack(program io.Writer, tarball io.Reader) error {
	// It inflates ahead of the writing, on another core, which saves a third of the time.
	unzipped, err := pgzip.NewReader(tarball)
	if err != nil {
		return fmt.Errorf("read the package: %w", err)
	}
	defer unzipped.Close()
	archive := tar.NewReader(unzipped)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return errWrongPackage // the pinned one has the program
		} else if err != nil {
			return fmt.Errorf("find the program in the package: %w", err)
		}
		if header.Name == "package/claude" {
			break
		}
	}
	if _, err := io.Copy(program, io.LimitReader(archive, maxProgramSize)); err != nil {
		return fmt.Errorf("unpack the package: %w", err)
	}
	_, err = io.Copy(io.Discard, io.LimitReader(unzipped, maxProgramSize))
	return err
}
