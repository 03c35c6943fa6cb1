package forge

// An Outcome is how far a check has got. It joins the API's status and conclusion.
type Outcome string

// The outcomes, as the REST API spells them.
const (
	Queued         Outcome = "queued"
	InProgress     Outcome = "in_progress"
	Success        Outcome = "success"
	Neutral        Outcome = "neutral"
	Skipped        Outcome = "skipped"
	Failure        Outcome = "failure"
	Cancelled      Outcome = "cancelled"
	TimedOut       Outcome = "timed_out"
	ActionRequired Outcome = "action_required"
)

// Done reports whether the outcome is final.
func (o Outcome) Done() bool { return o != Queued && o != InProgress }

// Passed reports whether the outcome satisfies a required check.
func (o Outcome) Passed() bool { return o == Success || o == Neutral || o == Skipped }

// Status is the API's status.
func (o Outcome) Status() string {
	if o.Done() {
		return "completed"
	}
	return string(o)
}

// Conclusion is the API's conclusion, or "".
func (o Outcome) Conclusion() string {
	if o.Done() {
		return string(o)
	}
	return ""
}
