package design

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
)

// AsRun returns the design as one text that needs nothing from its first home.
// The text states the name, seed and replicates, and holds any model that had a
// file of its own. It names each data file as data/HASH/NAME; files maps those
// paths to the present ones, for the caller to copy beside the text.
func (d *Design) AsRun() (text []byte, files map[string]string, err error) {
	files = map[string]string{}
	for _, file := range d.decoder.files {
		hash, err := hashFile(file.path)
		if err != nil {
			return nil, nil, file.at.errorf("%w", err)
		}
		name := fmt.Sprintf("data/%x/%v", hash[:6], file)
		files[name] = file.path
		file.node.Value, file.node.Tag = name, "!!str"
	}
	replicates := scalar(strconv.Itoa(d.Replicates))
	if d.MCSE > 0 {
		replicates = &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: []*yaml.Node{
			scalar("mcse"), scalar(strconv.FormatFloat(d.MCSE, 'f', -1, 64)), scalar("max"), replicates,
		}}
	}
	d.tree.Style = 0 // a key on each line, even if the design was JSON
	// A new key goes to the top, so these end in reverse order.
	set(d.tree, "replicates", replicates)
	set(d.tree, "seed", scalar(strconv.FormatUint(d.Seed, 10)))
	set(d.tree, "name", &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: d.Name})
	text, err = yaml.Dump(d.tree, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	return text, files, err
}

// Files lists the files that the design is read from: its own, its models' and their data.
func (d *Design) Files() []string { return append([]string{d.Source}, d.decoder.inputs()...) }

// inputs lists the files that the decoded models name.
func (d *decoder) inputs() []string {
	var paths []string
	for _, file := range d.files {
		paths = append(paths, file.path)
	}
	paths = slices.AppendSeq(paths, maps.Values(d.origins)) // the models that have files of their own
	slices.Sort(paths)
	return slices.Compact(paths)
}

// set gives a key of a mapping a value.
func set(mapping *yaml.Node, key string, value *yaml.Node) {
	old := lookup(mapping, key)
	if old != nil {
		*old = *value
		return
	}
	name := scalar(key)
	name.HeadComment, mapping.Content[0].HeadComment = mapping.Content[0].HeadComment, ""
	mapping.Content = slices.Insert(mapping.Content, 0, name, value)
}

func hashFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}
