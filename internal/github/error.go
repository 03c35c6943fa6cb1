package github

import (
	"errors"
	"slices"
	"time"
)

// Error is a request that failed.
type Error struct {
	Kind    Kind
	Message string
	RetryAt time.Time // for RateLimited
}

// Kind is what can be done about an error.
type Kind int

// The kinds of error.
const (
	// Transient may pass by itself. If it was a write, it may have happened.
	Transient Kind = iota
	// BadToken is a credential that GitHub does not know.
	BadToken
	// Refused is a request that GitHub understood and will not do.
	Refused
	// NotFound is also what GitHub says of things that the token may not see.
	NotFound
	// RateLimited says when to come back.
	RateLimited
)

func (e *Error) Error() string { return e.Message }

// Is reports whether err is a failed request of one of the kinds.
func Is(err error, kinds ...Kind) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(kinds, e.Kind)
}

// IsRefusal reports whether the same request would fail again.
func IsRefusal(err error) bool { return Is(err, Refused, NotFound, BadToken) }

// doingError says what was being done when something failed.
type doingError struct {
	doing string
	cause error
}

func (e *doingError) Error() string { return e.doing + ": " + e.cause.Error() }
func (e *doingError) Unwrap() error { return e.cause }

// during says what was being done. It strips the libraries' wrapping from one of our errors, and keeps our own.
func during(doing string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*doingError](err); ok {
		err = inner
	} else if ours, ok := errors.AsType[*Error](err); ok {
		err = ours
	}
	return &doingError{doing, err}
}
