package cilog

import (
	"slices"
	"strings"
	"sync"
)

// phraseID tells apart the phrases of the vocabulary.
type phraseID uint16

// matcher is an Aho-Corasick automaton. It finds every phrase in one step per
// byte, where regular expressions would take minutes over a large log.
type matcher struct {
	column  [256]uint8 // by byte; 0 for those that are in no phrase
	columns int
	next    []uint16 // by state and column
	signs   []signs  // by state
}

var phrases = sync.OnceValue(func() *matcher { return newMatcher(vocabulary()) })

// match returns all the signs in a shape, and the phrase that gave the gravest.
func (m *matcher) match(shape []byte) (found signs, gravest phraseID) {
	state := 0
	for _, c := range shape {
		state = int(m.next[state*m.columns+int(m.column[c])])
		if s := m.signs[state]; s != 0 {
			if s&faults > found&faults {
				gravest = phraseID(state)
			}
			found |= s
		}
	}
	return found, gravest
}

func newMatcher(vocabulary []entry) *matcher {
	m := &matcher{columns: 1, signs: []signs{0}}
	for _, e := range vocabulary {
		for _, phrase := range e.phrases {
			for _, c := range []byte(strings.Join(spellings(phrase), "")) {
				if m.column[c] == 0 {
					m.column[c] = uint8(m.columns)
					m.columns++
				}
			}
		}
	}
	m.next = make([]uint16, m.columns)
	for _, e := range vocabulary {
		for _, phrase := range e.phrases {
			for _, spelling := range spellings(phrase) {
				m.insert(spelling, e.sign)
			}
		}
	}
	m.link()
	return m
}

// spellings puts a phrase into the form of a shape. One in lower case also
// stands for its capitalised form.
func spellings(phrase string) []string {
	if rest, ok := strings.CutPrefix(phrase, "^"); ok {
		phrase = lineStart + rest
	}
	if rest, ok := strings.CutSuffix(phrase, "$"); ok {
		phrase = rest + lineEnd
	}
	first := strings.IndexFunc(phrase, func(r rune) bool { return 'a' <= r && r <= 'z' })
	if first < 0 || phrase != strings.ToLower(phrase) {
		return []string{phrase}
	}
	return []string{phrase, phrase[:first] + strings.ToUpper(phrase[first:first+1]) + phrase[first+1:]}
}

func (m *matcher) row(state uint16) []uint16 { return m.next[int(state)*m.columns:][:m.columns] }

func (m *matcher) insert(spelling string, sign signs) {
	var state uint16
	for _, c := range []byte(spelling) {
		if m.row(state)[m.column[c]] == 0 {
			m.row(state)[m.column[c]] = uint16(len(m.signs))
			m.signs = append(m.signs, 0)
			m.next = append(m.next, make([]uint16, m.columns)...)
		}
		state = m.row(state)[m.column[c]]
	}
	m.signs[state] |= sign
}

// link turns the trie into an automaton: where a state has no edge, it takes
// that of its longest suffix.
func (m *matcher) link() {
	suffix := make([]uint16, len(m.signs))
	queue := slices.DeleteFunc(slices.Clone(m.row(0)), func(state uint16) bool { return state == 0 })
	for ; len(queue) > 0; queue = queue[1:] {
		state := queue[0]
		m.signs[state] |= m.signs[suffix[state]]
		row, fallback := m.row(state), m.row(suffix[state])
		for column, child := range row {
			if child == 0 {
				row[column] = fallback[column]
				continue
			}
			suffix[child] = fallback[column]
			queue = append(queue, child)
		}
	}
}
