package gate

import "strings"

// secret refuses a credential in what a patch adds. It names the kind, and never the value.
func secret(p Policy, patch Patch) []Violation {
	var found []Violation
	for _, f := range patch {
		var added strings.Builder
		if f.Path != f.OldPath {
			added.WriteString(f.Path + "\n")
		}
		for _, line := range f.Added {
			added.WriteString(line.Text + "\n")
		}
		added.Write(f.Binary)
		if kind, ok := p.Secrets.Find(added.String()); ok {
			found = append(found, Violation{Rule: Secret, Path: p.Secrets.Redact(f.Path), Detail: "it adds a secret (" + kind + ")"})
		}
	}
	return found
}
