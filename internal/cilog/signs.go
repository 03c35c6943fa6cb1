package cilog

// signs is the set of things that a line's wording says about it.
type signs uint16

// The first five are faults, from the slightest to the gravest.
const (
	caution signs = 1 << iota // a warning, or a word that passing builds print too
	trouble                   // an error, of any cause
	finding                   // a place in a source file, with a message
	verdict                   // a failed test, a compiler's error, a linter's complaint
	exit                      // the runner says that a step failed

	detail   // continues a report: a stack frame, a diff, a quoted source line
	warning  // says of itself that it is no error
	routine  // everyday work, such as a download
	passed   // went well, whatever words its name contains
	progress // a meter
	opening  // starts a step
	closing  // ends a step
	heading  // names the job

	grave  = trouble | finding | verdict | exit
	faults = caution | grave
)

func (s signs) has(some signs) bool { return s&some != 0 }

// settled resolves signs that contradict each other.
func (s signs) settled() signs {
	if s.has(detail) {
		s &^= finding | progress
	}
	switch {
	case s.has(exit):
		return s &^ (routine | passed | progress)
	case s.has(passed):
		return s&^faults | routine
	case s.has(warning) && !s.has(verdict):
		return s&^faults | caution
	case s.has(grave):
		return s &^ (routine | progress)
	case s.has(routine):
		return s &^ caution
	}
	return s
}
