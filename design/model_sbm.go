package design

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
)

type sbmKeys struct {
	commonKeys
	Proportions []number `yaml:"proportions" help:"Each block's share of the nodes. Default: equal shares."`
	blockKeys
	Degree functionOfU `yaml:"degree" help:"A function of a node's latent position u, which multiplies each end of a pair."`
	Labels labelling   `yaml:"labels" help:"random (the default); fixed, for consecutive blocks; or a file of each node's block."`
}

// labelling says how nodes get their blocks.
type labelling struct {
	fixed bool
	file  *dataFile
}

var labellings = []string{"random", "fixed"}

func (l *labelling) decode(d *decoder, n *yaml.Node, at place) error {
	if strings.ContainsAny(n.Value, `./\`) {
		return d.decode(&l.file, n, at)
	}
	l.fixed = n.Value == "fixed"
	if !slices.Contains(labellings, n.Value) {
		return at.errorf("expected random, fixed or a file such as labels.csv, found %s", describe(n))
	}
	return nil
}

func (*labelling) schema() *jsonschema.Schema {
	return anyOf(enumeration(labellings), &jsonschema.Schema{Type: "string", Pattern: `[./\\]`})
}

func (k *sbmKeys) parameters(s *scope) parameters {
	m := model.SBM{
		Proportions: s.numbers(k.Proportions), Probs: k.matrix(s), Degree: s.function(k.Degree.function),
		FixedLabels: k.Labels.fixed, Adjust: k.adjust(s),
	}
	blocks := len(m.Probs)
	if blocks == 0 {
		return errNoBlocks
	}
	if k.Labels.file != nil {
		m.Labels = load(s, k.Labels.file, fmt.Sprint("labels ", blocks), func(path string) ([]int32, error) {
			return readLabels(path, s.data.nodes, blocks)
		})
	} else if m.Proportions == nil {
		m.Proportions = equalShares(blocks)
	}
	if m.Labels != nil && len(m.Labels) != s.space.Nodes {
		s.data.notice(fmt.Sprintf("%v has %d nodes; graphs of another size get labels drawn from those, with replacement", k.Labels.file, len(m.Labels)))
		m.Proportions = make([]float64, blocks)
		for _, label := range m.Labels {
			m.Proportions[label] += 1 / float64(len(m.Labels))
		}
		m.Labels = nil
	}
	return m
}

// readLabels returns each node's row of probs. Labels are either numbers of
// rows, from 1, or as many names as there are rows, which go in sorted order.
func readLabels(path string, nodes *netfile.Nodes, blocks int) ([]int32, error) {
	labels, levels, err := netfile.ReadLabels(path, nodes, "")
	if err != nil || len(levels) == blocks {
		return labels, err
	}
	rows := make([]int32, len(levels))
	for i, level := range levels {
		row, err := strconv.Atoi(level)
		if err != nil || row < 1 || row > blocks {
			return nil, fmt.Errorf("%s has the blocks %s, but probs has %s; give one row for each, or number the blocks from 1",
				path, prose.List(levels, "and"), prose.Count(blocks, "row"))
		}
		rows[i] = int32(row - 1)
	}
	for i, label := range labels {
		labels[i] = rows[label]
	}
	return labels, nil
}

func (k *sbmKeys) words() string {
	shares := "equal proportions"
	if k.Proportions != nil {
		shares = "the proportions " + tuple(k.Proportions)
	}
	labels := "labels drawn afresh for each graph in " + shares
	if k.Labels.fixed {
		labels = "fixed labels in " + shares
	} else if k.Labels.file != nil {
		labels = fmt.Sprintf("the labels in %v", k.Labels.file)
	}
	text := fmt.Sprintf("Block model with %s, %s%s", k.countWords(), labels, k.matrixWords())
	if k.Degree.expr != nil {
		text += fmt.Sprintf(". Each end of a pair multiplies its probability by %s, at the node's position u", k.Degree.text)
	}
	return text + "."
}
