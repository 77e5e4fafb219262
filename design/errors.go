package design

import (
	"fmt"
)

// Error is a fault in a design file.
type Error struct {
	Path string
	Line int // from 1; 0 if the fault is not on one line
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// place is where a value was written, and under which key.
type place struct {
	path string
	line int
	key  string
}

func (p place) errorf(format string, args ...any) error {
	return &Error{p.path, p.line, keyed(p.key, fmt.Errorf(format, args...))}
}

func keyed(key string, err error) error {
	if key == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", key, err)
}
