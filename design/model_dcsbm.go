package design

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/model"
)

type dcsbmKeys struct {
	commonKeys
	Proportions []number `yaml:"proportions" help:"Each block's share of the nodes. Default: equal shares."`
	blockKeys
	Weights weights `yaml:"weights,required" help:"The law of the nodes' weights: pareto(shape), lognormal(sd), uniform(a, b), or a function of a uniform u."`
}

func (k *dcsbmKeys) parameters(s *scope) parameters {
	m := model.DCSBM{Proportions: s.numbers(k.Proportions), Probs: k.matrix(s), Weights: k.Weights.law(s), Adjust: k.adjust(s)}
	if k.Probs == nil && cmp.Or(k.Blocks, k.Within, k.Between) == nil {
		m.Probs = [][]float64{{1}}
	}
	if len(m.Probs) == 0 {
		return errNoBlocks
	}
	if m.Proportions == nil {
		m.Proportions = equalShares(len(m.Probs))
	}
	return m
}

func (*dcsbmKeys) shortcuts() shortcuts { return shortcuts{shrinks: true} }

func (k *dcsbmKeys) words() string {
	blocks := "one block"
	if k.Probs != nil || k.Blocks != nil {
		blocks = k.countWords() + k.matrixWords()
	}
	return fmt.Sprintf("Degree-corrected block model with %s. Each node draws a weight from %s, which multiplies its probabilities, capped at 1.", blocks, k.Weights.text)
}

// weights is a law with its parameters, or a function of u.
type weights struct {
	functionOfU
	name       string
	parameters []number
}

var (
	lawOfWeights = regexp.MustCompile(`^\s*(pareto|lognormal|uniform)\s*\((.*)\)\s*$`)
	lawExamples  = map[string]string{"pareto": "pareto(3)", "lognormal": "lognormal(0.5)", "uniform": "uniform(0.5, 1.5)"}
)

func (w *weights) decode(d *decoder, n *yaml.Node, at place) error {
	parts := lawOfWeights.FindStringSubmatch(n.Value)
	if parts == nil {
		return w.functionOfU.decode(d, n, at)
	}
	texts := splitArguments(parts[2])
	w.text, w.name, w.parameters = strings.TrimSpace(n.Value), parts[1], make([]number, len(texts))
	if len(texts) != 1+strings.Count(lawExamples[w.name], ",") {
		return at.errorf("%s has the wrong number of parameters; write it like %s", prose.Quote(w.text), lawExamples[w.name])
	}
	for k, text := range texts {
		if err := w.parameters[k].decode(d, scalar(text), at); err != nil {
			return err
		}
	}
	return nil
}

// splitArguments splits a text at the commas outside brackets.
func splitArguments(text string) []string {
	depth := 0
	return strings.FieldsFunc(text, func(r rune) bool {
		depth += kernel.Bit(r == '(') - kernel.Bit(r == ')')
		return depth == 0 && r == ','
	})
}

func (w *weights) law(s *scope) model.Weights {
	x := s.numbers(w.parameters)
	switch w.name {
	case "pareto":
		return model.Pareto(x[0])
	case "lognormal":
		return model.LogNormal(x[0])
	case "uniform":
		return model.UniformWeights(x[0], x[1])
	}
	f := s.function(w.function)
	if f == nil {
		return model.Weights{}
	}
	return model.WeightsOf(f)
}
