package hub

import (
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// A logStore is the other host that job logs are downloaded from, by links that last a minute.
type logStore struct {
	repo   *forge.Repo
	server *httptest.Server
	links  map[string]logLink
}

type logLink struct {
	job     *forge.Check
	expires time.Time
}

func startLogStore(repo *forge.Repo) *logStore {
	s := &logStore{repo: repo, links: map[string]logLink{}}
	s.server = httptest.NewServer(s)
	return s
}

func (s *logStore) url(job *forge.Check) string {
	signature := rand.Text()
	s.links[signature] = logLink{job: job, expires: s.repo.Now().Add(time.Minute)}
	return s.server.URL + "/job-logs.txt?sig=" + signature
}

func (s *logStore) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.repo.Lock()
	stamp(w, s.repo)
	link, known := s.links[r.URL.Query().Get("sig")]
	status, text := http.StatusForbidden, "The signature is not valid.\n"
	if r.Header.Get("Authorization") != "" {
		s.repo.Report(errors.New("a token was sent to the host of the job logs, which is not GitHub's API"))
	} else if known && s.repo.Now().Before(link.expires) {
		status, text = http.StatusOK, link.job.JobLog()
	}
	// A client may read a long log slowly, and make other requests as it does.
	s.repo.Unlock()

	w.Header().Set("Content-Type", "text/plain")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, text)
}
