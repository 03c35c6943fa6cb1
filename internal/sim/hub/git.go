package hub

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/cgi"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
)

const receivePack = "git-receive-pack"

// serveGit speaks git's smart HTTP protocol. It wants a token even for a public repository, so that a client cannot
// pass here and then fail on a private one.
func (h *Hub) serveGit(w http.ResponseWriter, r *http.Request) {
	body, err := gitBody(r)
	if err != nil {
		return // The client has gone.
	}
	h.Lock()
	response, answered := h.answerGit(r, body)
	stamp(w, h.Repo)
	h.Unlock()
	if answered {
		send(w, response)
		return
	}

	backend, err := httpBackend()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	// CGI takes no chunked body.
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	r.Header.Del("Content-Encoding")
	root := strings.TrimSuffix(path.Dir(r.URL.Path), "/info")
	env := append(gitrepo.Env(), "GIT_PROJECT_ROOT="+h.Git.Dir, "GIT_HTTP_EXPORT_ALL=1")
	(&cgi.Handler{Path: backend, Dir: h.Git.Dir, Root: root, Env: env, Stderr: io.Discard}).ServeHTTP(w, r)
}

var httpBackend = sync.OnceValues(func() (string, error) {
	dir, err := exec.Command("git", "--exec-path").Output()
	return filepath.Join(strings.TrimSpace(string(dir)), "git-http-backend"), err
})

func gitBody(r *http.Request) ([]byte, error) {
	if r.Header.Get("Content-Encoding") != "gzip" {
		return io.ReadAll(r.Body)
	}
	unzipped, err := gzip.NewReader(r.Body)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unzipped)
}

// answerGit logs the request, and answers it unless it is a read that git's own backend can serve.
func (h *Hub) answerGit(r *http.Request, body []byte) (response restapi.Response, answered bool) {
	sendsPack := path.Base(r.URL.Path) == receivePack
	entry, access := Request{Name: "git fetch", Git: true, Status: http.StatusOK}, forge.Read
	if sendsPack || r.URL.Query().Get("service") == receivePack {
		// Before a large push, git tries its credentials with an empty one.
		entry.Name, entry.Write, access = "git push", sendsPack && string(body) != flushPacket, forge.Write
	}
	defer func() {
		if answered {
			entry.Status = response.Status
		}
		h.Requests = append(h.Requests, entry)
	}()

	user, password, _ := r.BasicAuth()
	token := h.Authenticate(password)
	if password == "" {
		token = h.Authenticate(user)
	}
	if token == nil {
		challenge := http.Header{"Www-Authenticate": {`Basic realm="GitHub"`}, "Content-Type": {"text/plain"}}
		return restapi.Response{Status: http.StatusUnauthorized, Header: challenge, Body: "Invalid username or token.\n"}, true
	}
	if token.Need(access, forge.Contents) != nil {
		denial := fmt.Sprintf("Permission to %s.git denied to %s.\n", forge.FullName, token.Login)
		return restapi.Response{Status: http.StatusForbidden, Body: denial}, true
	}

	var fault Fault
	if entry.Write || access == forge.Read {
		fault = h.takeFault(entry.Name, "")
	}
	if response, instead := fault.before(); instead {
		return response, true
	}
	if entry.Write {
		response = h.receive(token, body)
	}
	if fault.Kind == BadGatewayAfter {
		return badGateway(), true
	}
	return response, entry.Write
}
