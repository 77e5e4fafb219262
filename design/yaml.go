package design

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one YAML file, far above what a design needs.
const (
	maxFileBytes = 2 << 20
	maxDepth     = 32
	maxValues    = 500_000 // with aliases expanded
)

// readFile reads just enough of a file to tell that it is too large.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(file, maxFileBytes+1))
}

// parseYAML returns the one document in text as a tree without aliases.
func parseYAML(text []byte, path string) (*yaml.Node, error) {
	file := place{path: path}
	if len(text) > maxFileBytes {
		return nil, file.errorf("larger than %d MiB, the limit for a design; large matrices go in a file of their own, with model: her", maxFileBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	if err != nil {
		return nil, file.errorf("%w", err)
	}
	loader, err := yaml.NewLoader(bytes.NewReader(text), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	if err != nil {
		return nil, err
	}
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := loader.Load(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, file.errorf("the file is empty; 'simstudy init eg-power' prints a design to start from")
		case errors.Is(err, io.EOF):
			return (&expander{path: path}).expand(root, 0)
		case err != nil:
			return nil, syntaxError(err, text, path)
		case len(document.Content) == 0 || isEmpty(document.Content[0]):
		case root != nil:
			return nil, place{path: path, line: document.Line}.errorf("a second document starts here; remove the ---, or give each design a file of its own")
		default:
			root = document.Content[0]
			root.HeadComment = strings.TrimSpace(document.HeadComment + "\n" + root.HeadComment)
		}
	}
}

var noBreakSpace = regexp.MustCompile(`^ *\x{a0}|[:-]\x{a0}`) // where YAML needs a space

// syntaxError restates an error of the YAML parser, with the likely fix.
func syntaxError(err error, text []byte, path string) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return place{path: path}.errorf("not valid YAML: %w", err)
	}
	at := place{path: path, line: fault.Mark.Line}
	line := ""
	lines := strings.Split(string(text), "\n")
	if at.line >= 1 && at.line <= len(lines) {
		line = lines[at.line-1]
	}
	noBreak := slices.IndexFunc(lines, noBreakSpace.MatchString)
	fix := "check the indentation, and that brackets and quotes are closed"
	switch says := func(words string) bool { return strings.Contains(fault.Message, words) }; {
	case fault.Stage == yaml.ReaderStage:
		fix = "save the design as plain text in UTF-8"
	case noBreak >= 0 && noBreak < at.line:
		at.line, fix = noBreak+1, "replace the no-break spaces on this line by plain ones"
	case says("depth"):
		fix = "no design needs such nesting"
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		fix = "indent with spaces, not tabs"
	case strings.HasPrefix(line, "```"):
		fix = "remove the ``` lines, which belong to Markdown"
	case says("mapping values"):
		fix = "check the indentation, and put quotes round a value that holds a colon"
	case says("escape") || says("hexdecimal") || says("hexadecimal"):
		fix = "write paths with / or in single quotes"
	case says("expected ':'"):
		at.line, fix = fault.ContextMark.Line, "write key: value, with a space after the colon"
	case says("expected ','") || says("end of stream"):
		at.line, fix = max(1, fault.ContextMark.Line), "close the bracket or quote that opens on this line, and put commas between its items"
	}
	return at.errorf("not valid YAML (%s); %s", fault.Message, fix)
}

// entries iterates over the keys and values of a mapping.
func entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; i+1 < len(mapping.Content); i += 2 {
			if !yield(mapping.Content[i], mapping.Content[i+1]) {
				return
			}
		}
	}
}

// lookup returns the value of a key in a mapping, or nil.
func lookup(mapping *yaml.Node, name string) *yaml.Node {
	for key, value := range entries(mapping) {
		if key.Value == name {
			return value
		}
	}
	return nil
}

// items returns the items of a list. Anything else is a list of one.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

func isEmpty(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func scalar(value string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: value} }
