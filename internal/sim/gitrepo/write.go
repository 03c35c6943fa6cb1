package gitrepo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// An Edit is one change to a tree. Write, Delete and Rename make them.
type Edit string

// Write sets the contents of a file. One that starts with "#!" is executable.
func Write(path, data string) Edit {
	mode := "644"
	if strings.HasPrefix(data, "#!") {
		mode = "755"
	}
	return Edit(fmt.Sprintf("M %s inline %s\ndata %d\n%s\n", mode, quote(path), len(data), data))
}

// Delete removes a file or a folder.
func Delete(path string) Edit { return Edit("D " + quote(path) + "\n") }

// Rename moves a file or a folder.
func Rename(from, to string) Edit { return Edit("R " + quote(from) + " " + quote(to) + "\n") }

func quote(path string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(path) + `"`
}

// A Draft is a commit to be made.
type Draft struct {
	Parents []string
	// Tree is what the edits apply to. It defaults to the first parent's.
	Tree    string
	Edits   []Edit
	Author  Signature
	Message string
}

// Create stores a commit, moves no ref, and returns the commit's id.
func (r *Repo) Create(d Draft) (string, error) {
	var stream bytes.Buffer
	message := d.Message + "\n"
	fmt.Fprintf(&stream, "commit refs/draft\nmark :1\ncommitter %s <%s> %d +0000\ndata %d\n%s",
		d.Author.Name, d.Author.Email, d.Author.When.Unix(), len(message), message)
	keyword := "from"
	for _, parent := range d.Parents {
		fmt.Fprintln(&stream, keyword, parent)
		keyword = "merge"
	}
	if d.Tree != "" {
		fmt.Fprintf(&stream, "M 040000 %s \"\"\n", d.Tree)
	}
	for _, edit := range d.Edits {
		stream.WriteString(string(edit))
	}
	stream.WriteString("\nget-mark :1\nreset refs/draft\n")
	id, err := r.try(&stream, "fast-import", "--quiet")
	return strings.TrimSpace(id), err
}

// SetRef points a ref at a commit, or deletes it if the commit is "".
func (r *Repo) SetRef(name, commit string) {
	// No ref is ever packed, so each is a file.
	file := filepath.Join(r.Dir, name)
	var err error
	if commit == "" {
		err = os.RemoveAll(file)
	} else {
		err = errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file+".lock", []byte(commit+"\n"), 0o644), os.Rename(file+".lock", file))
	}
	if err != nil {
		r.broken(err)
	}
}

// Receive stores the objects of a pack that a client sent.
func (r *Repo) Receive(pack io.Reader) error {
	_, err := r.try(pack, "index-pack", "--stdin", "--fix-thin", "--strict")
	return err
}

// Export writes the files of a tree or commit into the empty folder dir.
func (r *Repo) Export(tree, dir string) error {
	_, err := r.try(nil, "--work-tree="+dir, "restore", "--source="+tree, "--worktree", "--overlay", ".")
	return err
}
