package pull

// Phase is the state of a pull request, as outputs and the state comment name it.
type Phase string

// The phases.
const (
	Working    Phase = "working"
	Waiting    Phase = "waiting"
	NeedsHuman Phase = "needs_human"
	Held       Phase = "held"
	Ready      Phase = "ready"
	Queued     Phase = "queued"
	Merged     Phase = "merged"
	Closed     Phase = "closed"
	Untracked  Phase = "untracked"
)
