package model

import (
	"fmt"
)

// ParamError says what is wrong with one parameter of a model.
type ParamError struct {
	Key string // the parameter, as a design file spells it
	Err error
}

func (e *ParamError) Error() string { return e.Key + ": " + e.Err.Error() }

func (e *ParamError) Unwrap() error { return e.Err }

func paramError(key, format string, args ...any) error {
	return &ParamError{key, fmt.Errorf(format, args...)}
}
