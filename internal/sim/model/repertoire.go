package model

import (
	"fmt"
	"maps"
	"slices"
)

// A Repertoire holds the turns of each conversation, by the items that it was about.
type Repertoire map[string][]Turn

func subjectOf(r Request) string {
	var about []string
	for _, item := range r.Items() {
		about = append(about, item.Kind+" "+item.About)
	}
	slices.Sort(about)
	return fmt.Sprint(about)
}

// Repertoire returns what has been played so far.
func (s *Server) Repertoire() Repertoire {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.played)
}

// Repeat has each new conversation start the turns for its items afresh, in place of following a script.
func (s *Server) Repeat(r Repertoire) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.repertoire = r
}
