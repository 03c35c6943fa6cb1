// Package model is a scripted Messages API on loopback, for the real Claude
// Code to talk to. A script is a queue of turns, and a request that nobody
// scripted is a failure. It imports no product package.
package model

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// Credentials are the dummy secrets that the server accepts. An empty one accepts nothing.
type Credentials struct {
	APIKey     string
	OAuthToken string
}

// Usage is the tokens that one response reports, from which Claude Code derives its cost.
type Usage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// Server plays a script. Its methods are safe for concurrent use, also from a Call.
type Server struct {
	credentials Credentials
	http        *httptest.Server

	mu            sync.Mutex
	script        []Turn
	usage         Usage
	requests      []Request
	conversations map[string]*conversation
	failures      []string

	played, repertoire Repertoire
	improvising        bool
	// interruptions take the place of the script for some requests, by their index.
	interruptions map[int]Turn
}

// Start listens on a free loopback port, with an empty script.
func Start(credentials Credentials) *Server {
	s := &Server{
		credentials:   credentials,
		usage:         Usage{InputTokens: 6000, OutputTokens: 400},
		conversations: map[string]*conversation{},
		played:        Repertoire{},
		interruptions: map[int]Turn{},
	}
	s.http = httptest.NewServer(http.HandlerFunc(s.serve))
	return s
}

// URL is the value for ANTHROPIC_BASE_URL.
func (s *Server) URL() string { return s.http.URL }

// Close stops the server and ends any Hang.
func (s *Server) Close() {
	s.http.CloseClientConnections()
	s.http.Close()
}

// Script adds turns to the end of the queue.
func (s *Server) Script(turns ...Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, turns...)
}

// Improvising reports whether Improvise was called.
func (s *Server) Improvising() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.improvising
}

// Improvise has a request that nobody scripted get a nod, which is all that the stand-in for Claude Code needs.
func (s *Server) Improvise() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.improvising = true
}

// Interrupt answers the request after so many others with a fault. The script then goes on where it was.
func (s *Server) Interrupt(skip int, fault Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interruptions[skip] = fault
}

// Forget empties the queue.
func (s *Server) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = nil
}

// SetUsage sets what each later response reports. The default costs about two cents.
func (s *Server) SetUsage(usage Usage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.usage = usage
}

// Requests returns every authorised request so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Conversations counts the conversations so far. A resumed one counts once.
func (s *Server) Conversations() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.conversations)
}

// Failures describes each way in which the requests did not fit the script.
func (s *Server) Failures() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.failures)
}

// Unused returns the turns that no request has reached.
func (s *Server) Unused() []Turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.script)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if refusal, refused := s.credentials.refuse(r.Header); refused {
		refusal.send(w, r, envelope{})
		return
	}
	request, err := readRequest(r)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return // The client has gone.
	}

	s.mu.Lock()
	var answer reply
	if err != nil {
		answer = failure(err.Error())
	} else {
		answer = s.next(request)
	}
	if f, failed := answer.(failure); failed {
		s.failures = append(s.failures, string(f))
	}
	env := envelope{serial: len(s.requests), model: request.Model, stream: request.Stream, usage: s.usage}
	s.mu.Unlock()

	answer.send(w, r, env)
}

// next records the request and picks its reply. The caller holds the lock.
func (s *Server) next(request Request) reply {
	c := s.conversations[request.session]
	if c == nil {
		c = &conversation{number: len(s.conversations) + 1, subject: subjectOf(request)}
		if s.played[c.subject] = nil; s.repertoire != nil {
			s.script = s.repertoire[c.subject]
		}
		s.conversations[request.session] = c
	}
	request.Conversation = c.number
	s.requests = append(s.requests, request)

	if fault, due := s.interruptions[len(s.requests)-1]; due {
		return fault.play(c, request)
	}
	if answer := c.resume(request); answer != nil {
		return answer
	}
	for len(s.script) > 0 {
		turn := s.script[0]
		s.script = s.script[1:]
		// A Call may use the server, so it runs without the lock.
		if call, ok := turn.(Call); ok {
			s.mu.Unlock()
			call()
			s.mu.Lock()
			continue
		}
		s.played[c.subject] = append(s.played[c.subject], turn)
		return turn.play(c, request)
	}
	if s.improvising {
		return message{text: "Go on."}
	}
	return failf("nobody scripted request %d (conversation %d), which ends with %q",
		len(s.requests), c.number, request.ending())
}

func (c Credentials) refuse(header http.Header) (refusal Error, refused bool) {
	key := header.Get("X-Api-Key")
	bearer, isBearer := strings.CutPrefix(header.Get("Authorization"), "Bearer ")
	betas := strings.Join(header.Values("Anthropic-Beta"), ",")

	refusal.Status = http.StatusUnauthorized
	switch {
	case key != "" && key != c.APIKey:
		refusal.Message = "invalid x-api-key"
	case key != "":
	case !isBearer:
		refusal.Message = "x-api-key header is required"
	case bearer == "" || bearer != c.OAuthToken:
		refusal.Message = "Invalid bearer token"
	case !strings.Contains(betas, "oauth-"):
		refusal.Message = "OAuth authentication is currently not supported."
	}
	return refusal, refusal.Message != ""
}
