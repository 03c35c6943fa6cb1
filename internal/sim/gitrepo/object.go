package gitrepo

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// An Object is a blob, tree, commit or tag.
type Object struct {
	ID, Type, Data string
}

// A reader is a `git cat-file` that stays running, since most requests look up an object or two.
type reader struct {
	cmd       *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

func (r *Repo) startReader() error {
	cmd := exec.Command("git", "cat-file", "--batch")
	cmd.Dir, cmd.Env = r.Dir, Env()
	questions, inErr := cmd.StdinPipe()
	answers, outErr := cmd.StdoutPipe()
	r.reader = &reader{cmd, questions, bufio.NewReader(answers)}
	return errors.Join(inErr, outErr, cmd.Start())
}

// Close ends the process that the repository keeps. It starts another if it is read again.
func (r *Repo) Close() {
	if r.reader != nil {
		_, _ = r.reader.questions.Close(), r.reader.cmd.Wait() // it has nothing to save
		r.reader = nil
	}
}

// Object returns what a revision such as "main" or "HEAD:README.md" names.
func (r *Repo) Object(rev string) (Object, bool) {
	if strings.Contains(rev, "\n") {
		return Object{}, false
	}
	object, err := r.readObject(rev)
	if err != nil {
		r.Close()
		r.broken(fmt.Errorf("git cat-file %s: %w", rev, err))
	}
	return object, object.ID != ""
}

func (r *Repo) readObject(rev string) (object Object, err error) {
	if r.reader == nil {
		if err := r.startReader(); err != nil {
			return Object{}, err
		}
	}
	_, askErr := fmt.Fprintln(r.reader.questions, rev)
	header, err := r.reader.answers.ReadString('\n')
	if askErr != nil || err != nil || strings.HasSuffix(header, " missing\n") || strings.HasSuffix(header, " ambiguous\n") {
		return Object{}, errors.Join(askErr, err)
	}
	var size int
	if _, err := fmt.Sscan(header, &object.ID, &object.Type, &size); err != nil {
		return Object{}, err
	}
	data := make([]byte, size+len("\n"))
	_, err = io.ReadFull(r.reader.answers, data)
	object.Data = string(data[:size])
	return object, err
}
