package design

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"simstudy/configs"
)

// Load reads a design file or, if there is no such file, the built-in design or
// group of designs of that name. The settings are as for [Parse].
func Load(source string, settings ...string) ([]*Design, error) {
	info, err := os.Stat(source)
	if err == nil && !info.IsDir() {
		text, err := readFile(source)
		if err != nil {
			return nil, err
		}
		d, err := Parse(text, source, settings...)
		if err != nil {
			return nil, err
		}
		return []*Design{d}, nil
	}
	switch designs, unknown := BuiltIn(source, settings...); {
	case !errors.Is(unknown, fs.ErrNotExist):
		return designs, unknown
	case err == nil:
		return nil, fmt.Errorf("%s is a folder; name a design file, such as %s", source, filepath.Join(source, "design.yaml"))
	case !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(source, `./\`):
		return nil, err
	default:
		if _, err := os.Stat(source + ".yaml"); err == nil {
			return nil, fmt.Errorf("there is no design %q; did you mean %q?", source, source+".yaml") //nolint:staticcheck // a question
		}
		return nil, unknown
	}
}

// Read reads a design from a stream. It is called "design" unless it has a name, and its paths start from the working folder.
func Read(r io.Reader, settings ...string) (*Design, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	return Parse(text, "design", settings...)
}

// BuiltIn returns the built-in design, or the group of them, that has this name.
// If there is none, the error is an [fs.ErrNotExist].
func BuiltIn(name string, settings ...string) ([]*Design, error) {
	names, known := []string{name}, configs.Names()
	for _, group := range configs.Groups() {
		known = append(known, group.Name)
		if group.Name == name {
			names = group.Designs
		}
	}
	designs := make([]*Design, len(names))
	for i, name := range names {
		text, ok := configs.Text(name)
		if !ok {
			return nil, unknownDesign{name, known}
		}
		var err error
		if designs[i], err = Parse(text, name, settings...); err != nil {
			return nil, err
		}
	}
	return designs, nil
}

type unknownDesign struct {
	name  string
	known []string
}

func (u unknownDesign) Error() string {
	advice := "'simstudy init' lists the built-in ones"
	if meant := nearest(u.name, u.known); meant != "" {
		advice = fmt.Sprintf("did you mean %q?", meant)
	}
	return fmt.Sprintf("there is no design %q; %s", u.name, advice)
}

func (unknownDesign) Unwrap() error { return fs.ErrNotExist }
