package gate

import (
	"strings"
)

// secret refuses a credential in what a patch adds. It names the kind, and never the value.
func secret(p Policy, patch Patch) []offence {
	// A line that only moves, such as one of a test's key, gives nothing away.
	moved := map[string]bool{}
	for _, f := range patch {
		for _, line := range f.Removed {
			moved[strings.TrimSpace(line.Text)] = true
		}
	}
	var found []offence
	for _, f := range patch {
		var added strings.Builder
		if f.Path != f.OldPath {
			added.WriteString(f.Path + "\n")
		}
		for _, part := range f.passages {
			for _, r := range part.after {
				// A new key is known by its armour, which may be that of the old one.
				if r.changed && !moved[strings.TrimSpace(r.Text)] || isArmour(r.Text) {
					added.WriteString(r.Text + "\n")
				}
			}
		}
		added.Write(f.Binary)
		if kind, ok := p.Secrets.Find(added.String()); ok {
			found = append(found, offencef(f.Path, "it adds a secret (%s)", kind))
		}
	}
	return found
}

func isArmour(line string) bool {
	return strings.HasSuffix(line, "PRIVATE KEY-----") && strings.Count(line, "-----") == 2
}
