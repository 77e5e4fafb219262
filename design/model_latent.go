package design

import (
	"cmp"
	"fmt"
	"math"

	"simstudy/model"
)

type latentKeys struct {
	commonKeys
	Dim       *number          `yaml:"dim" help:"The number of dimensions. Default: 2."`
	Positions positions        `yaml:"positions" help:"The law of the nodes' points. Default: cube."`
	Kernel    functionOfPoints `yaml:"kernel" help:"The probability of an edge, as a function of the distance d or the dot product dot. Default: 1 up to the distance that gives mean_degree."`
}

type positions string

func (positions) words() []string { return model.Positions }

func (k *latentKeys) positions() string { return cmp.Or(string(k.Positions), model.Positions[0]) }

func (k *latentKeys) parameters(s *scope) parameters {
	m := model.Latent{Dim: 2, Positions: k.positions(), Kernel: s.function(k.Kernel.function), Adjust: k.adjust(s)}
	if k.Dim != nil {
		m.Dim = s.whole(k.Dim, 1, math.MaxInt32)
	}
	return m
}

func (*latentKeys) shortcuts() shortcuts { return shortcuts{shrinks: true} }

func (k *latentKeys) words() string {
	rule := "the nodes within some distance are linked"
	if k.Kernel.expr != nil {
		rule = fmt.Sprintf("a pair's probability is %s, capped at 1", k.Kernel.text)
	}
	return fmt.Sprintf("Latent space: each node draws a point (%s, in %v dimensions), and %s.", k.positions(), cmp.Or(k.Dim, &number{text: "2"}), rule)
}
