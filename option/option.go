// Package option lets an error point to the settings that would mend it, and
// leaves their spelling to the caller: a command line has flags where Go has fields.
package option

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Option is a setting, and perhaps a value for it.
type Option struct {
	Name  string // in Go, such as "Columns"
	Value string
}

// Named returns an option without a value.
func Named(name string) Option { return Option{Name: name} }

// Set returns an option with a value.
func Set(name, value string) Option { return Option{name, value} }

func (o Option) String() string {
	if o.Value == "" {
		return o.Name
	}
	return o.Name + "=" + o.Value
}

// Error is an error that points to options.
type Error struct {
	format string
	args   []any
}

// Errorf returns an [*Error], formatted as by [fmt.Sprintf]. Any argument may be an [Option].
func Errorf(format string, args ...any) error { return &Error{format, args} }

func (e *Error) Error() string { return fmt.Sprintf(e.format, e.args...) }

// Options returns the options that the error points to, in order.
func (e *Error) Options() (options []Option) {
	for _, arg := range e.args {
		o, ok := arg.(Option)
		if ok {
			options = append(options, o)
		}
	}
	return options
}

// Spelled returns err, with the options of any [*Error] in it written by spell.
func Spelled(err error, spell func(Option) string) error {
	inner, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	args := slices.Clone(inner.args)
	for k, arg := range args {
		o, ok := arg.(Option)
		if ok {
			args[k] = spell(o)
		}
	}
	return spelled{strings.Replace(err.Error(), inner.Error(), fmt.Sprintf(inner.format, args...), 1), err}
}

type spelled struct {
	text  string
	cause error
}

func (s spelled) Error() string { return s.text }

func (s spelled) Unwrap() error { return s.cause }
