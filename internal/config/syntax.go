package config

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

const maxFileSize = 64 << 10

// document returns the file's one YAML document, or nil if it is empty or cannot be read.
func (r *reader) document(data []byte) *yaml.Node {
	if len(data) > maxFileSize {
		r.reportLine(1, "the file is over %d KiB; move long commands into scripts and call those", maxFileSize>>10)
		return nil
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		r.reportLine(1, "%v; save the file as UTF-8", err)
		return nil
	}
	documents, err := decode(data)
	if err != nil {
		line, message := ExplainYAML(data, err)
		r.reportLine(line, "%s", message)
		return nil
	}
	if len(documents) == 0 {
		return nil
	}
	if len(documents) > 1 {
		r.reportLine(documents[1].Line, "a second document starts here; remove the --- line")
	}
	return documents[0].Content[0]
}

// decode returns the documents that are not empty.
func decode(data []byte) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if document.Content[0].Tag != "!!null" {
			documents = append(documents, &document)
		}
	}
}

// noBreakSpace comes with text that is copied from a web page. YAML takes it for a letter.
const noBreakSpace = "\u00a0"

// ExplainYAML turns the parser's error about a text into the line that is at fault, and its remedy.
func ExplainYAML(data []byte, err error) (line int, message string) {
	// The parser stumbles on this only some lines later.
	if before, _, found := bytes.Cut(data, []byte(":"+noBreakSpace)); found {
		return bytes.Count(before, []byte("\n")) + 1, spaceAfterColon
	}
	line, text := locate(data, err)
	return line, explain(complaint(err), text)
}

const spaceAfterColon = "a no-break space follows the colon; type an ordinary one"

// locate finds the first line by which the parser makes the same complaint.
// Its own message has no line, or that of the enclosing block.
func locate(data []byte, err error) (number int, text string) {
	lines := bytes.SplitAfter(data, []byte("\n"))
	i := sort.Search(len(lines)-1, func(i int) bool {
		_, early := decode(bytes.Join(lines[:i+1], nil))
		return early != nil && complaint(early) == complaint(err)
	})
	return i + 1, string(lines[i])
}

var errorPrefix = lazy.Compile(`^yaml: (?:line \d+: )?`)

func complaint(err error) string { return errorPrefix().ReplaceAllString(err.Error(), "") }

// explain adds the likely remedy to the parser's complaint about a line.
func explain(complaint, line string) string {
	matches := func(pattern, s string) bool { return regexp.MustCompile(pattern).MatchString(s) }
	var remedy string
	switch {
	case matches(`^[ -]*\t`, line):
		return "a tab cannot indent YAML; use spaces"
	case matches(`UTF-8|Unicode|control characters`, complaint):
		remedy = "save the file as UTF-8 text"
	case strings.HasPrefix(line, "```"):
		remedy = "remove the Markdown fence around the config"
	case matches(`^(?:<{7}|={7}|>{7})`, line):
		remedy = "finish resolving the merge conflict"
	case strings.Contains(complaint, "escape"):
		remedy = "use single quotes around a value with a backslash"
	case matches("(?:[:,-] |\\[) *[@*`%]", line):
		remedy = "put quotes around a value that starts with @, *, ` or %"
	case matches(`: .*: `, line) && strings.Contains(complaint, "mapping values"):
		remedy = "put quotes around a value that holds a colon"
	case matches(`: +\{\w+\}|\[.*\w\[`, line):
		remedy = "put quotes around a value with braces or brackets"
	case matches(`expected ','|end of stream|node content`, complaint):
		remedy = "close the bracket or quote"
	default:
		remedy = "check the indentation, and that each key ends in a colon and a space"
	}
	return "this is not valid YAML (" + complaint + "); " + remedy
}
