package design

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/network"
	"simstudy/network/netfile"
)

// dataFile is a file that a model names.
type dataFile struct {
	path string // from the working folder
	at   place
	node *yaml.Node
}

func (f *dataFile) decode(d *decoder, n *yaml.Node, at place) error {
	if n.Kind != yaml.ScalarNode || n.Value == "" || plainNumber.MatchString(n.Value) {
		return at.errorf("expected the name of a file, found %s", describe(n))
	}
	*f = dataFile{resolve(n.Value, at), at, n}
	d.files = append(d.files, f)
	return nil
}

func (*dataFile) schema() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }

func (f *dataFile) String() string { return path.Base(filepath.ToSlash(f.path)) }

// resolve returns the path of a file that is named at some place. Either slash
// separates folders, so that a design works on every system.
func resolve(name string, at place) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(at.path), name)
}

// dataCache holds what has been read from data files.
type dataCache struct {
	nodes    *netfile.Nodes // those that files must match, or nil
	space    network.Space  // of those nodes
	contents map[[2]string]any
	notices  []string
}

// spaceOr returns the space of the nodes that files must match, or else one of which only the kind is known.
func (c *dataCache) spaceOr(kind network.Kind) network.Space {
	return cmp.Or(c.space, network.Space{Kind: kind})
}

// notice adds those that are new.
func (c *dataCache) notice(notices ...string) {
	for _, notice := range notices {
		if !slices.Contains(c.notices, notice) {
			c.notices = append(c.notices, notice)
		}
	}
}

// load returns what read makes of a file. All cells and models that read the
// file as the same thing share one reading.
func load[T any](s *scope, file *dataFile, as string, read func(path string) (T, error)) T {
	key := [2]string{file.path, as}
	content, ok := s.data.contents[key].(T)
	if ok || s.err != nil {
		return content
	}
	content, err := read(file.path)
	s.fail(file.at, nil, err)
	if err == nil {
		if s.data.contents == nil {
			s.data.contents = map[[2]string]any{}
		}
		s.data.contents[key] = content
	}
	return content
}
