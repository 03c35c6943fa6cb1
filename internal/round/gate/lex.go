package gate

import (
	"slices"
	"strings"
	"unicode"
)

// codeRow is a row of source code, taken apart.
type codeRow struct {
	row
	code    string // without comments
	bare    string // without the contents of strings either
	comment string
}

// lex takes rows apart. It is rough, since a passage may start anywhere, even inside a string.
func (l *language) lex(rows []row) []codeRow {
	lexed := make([]codeRow, len(rows))
	s := lexer{language: l}
	for i, r := range rows {
		s.certain = rows[0].Number == 1 || r.changed || i > 0 && strings.HasSuffix(rows[i-1].Text, ":")
		lexed[i] = s.line(r)
	}
	return lexed
}

type lexer struct {
	*language
	closer    string // ends the comment or string that is open
	inComment bool
	// certain is set where a lone delimiter can be taken to open a string, and not to close one that opened out of sight.
	certain bool
}

func (s *lexer) line(r row) codeRow {
	text := r.Text
	if trimmed := strings.TrimSpace(text); s.closer == "" && slices.Contains(s.comments, "//") && strings.HasPrefix(trimmed+" ", "* ") {
		return codeRow{row: r, comment: trimmed} // it is in a comment that opened out of sight
	}
	indent := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	var code, bare, comment strings.Builder
	for text != "" {
		n, at := 1, len(r.Text)-len(text)
		switch opener, closer := s.opens(r.Text[min(indent, at):at], text); {
		case s.closer != "":
			n = s.inside(text)
			if s.inComment {
				comment.WriteString(text[:n])
			} else {
				code.WriteString(text[:n])
			}
		case opener != "":
			n, s.closer, s.inComment = len(opener), closer, opener == "/*" || opener == "=begin"
			if !s.inComment {
				code.WriteString(opener)
				bare.WriteString(opener + closer)
			}
		case slices.ContainsFunc(s.comments, func(start string) bool { return strings.HasPrefix(text, start) }):
			n = len(text)
			comment.WriteString(text)
		default:
			if strings.HasPrefix(text, `\/`) {
				n = 2 // in a regular expression, where it opens no comment
			}
			code.WriteString(text[:n])
			bare.WriteString(text[:n])
		}
		text = text[n:]
	}
	if len(s.closer) == 1 && strings.Contains(s.quotes, s.closer) {
		s.closer = ""
	}
	return codeRow{r, strings.TrimRight(code.String(), " \t"), strings.TrimRight(bare.String(), " \t"), comment.String()}
}

// opens returns the delimiters of the comment or string that starts the text, if one does.
func (s *lexer) opens(before, text string) (opener, closer string) {
	if s.closer != "" {
		return "", ""
	}
	for _, b := range s.blocks {
		opener, closer = b.opener, b.closer
		rest, ok := strings.CutPrefix(text, opener)
		if !ok {
			continue
		}
		before = strings.TrimSpace(before)
		switch {
		case opener == "=begin" && before != "":
		case opener != closer, strings.Contains(rest, closer):
			return opener, closer
		case before == "" && (s.certain && rest == "" || rest != "" && !strings.ContainsAny(rest[:1], "),;.")):
			return opener, closer
		case before != "" && strings.ContainsAny(before[len(before)-1:], "(=,:["):
			return opener, closer
		}
		return opener, "" // it closes what opened out of sight
	}
	if strings.IndexByte(s.quotes, text[0]) >= 0 {
		return text[:1], text[:1]
	}
	return "", ""
}

// inside measures how much of the text belongs to the open comment or string, and closes that if it ends.
func (s *lexer) inside(text string) int {
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], s.closer) {
			i, s.closer = i+len(s.closer), ""
			return i
		}
		if text[i] == '\\' && !s.inComment && s.closer != "`" {
			i++
		}
	}
	return len(text)
}
