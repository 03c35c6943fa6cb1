package forge

import (
	"fmt"
	"net/http"
)

// A Refusal is GitHub saying no. It is an answer, not a fault: the client has to cope with it.
type Refusal struct {
	// Status is the one that the REST API gives.
	Status  int
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// ErrNotFound is the refusal for anything that does not exist.
var ErrNotFound = &Refusal{Status: http.StatusNotFound, Message: "Not Found"}

// Forbidden refuses something that the caller may not do.
func Forbidden(format string, args ...any) error {
	return &Refusal{Status: http.StatusForbidden, Message: fmt.Sprintf(format, args...)}
}

// Unprocessable refuses something that nobody may do.
func Unprocessable(format string, args ...any) error {
	return &Refusal{Status: http.StatusUnprocessableEntity, Message: fmt.Sprintf(format, args...)}
}
