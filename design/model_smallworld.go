package design

import (
	"cmp"
	"fmt"

	"simstudy/model"
)

type smallWorldKeys struct {
	commonKeys
	Neighbours *number `yaml:"neighbours" also:"neighbors" help:"Each node's even number of neighbours on the ring, which is the mean degree."`
	Rewire     number  `yaml:"rewire,required" help:"The probability that an edge moves one end to a random node."`
}

func (k *smallWorldKeys) parameters(s *scope) parameters {
	return model.SmallWorld{Neighbours: s.count(k.Neighbours), Rewire: s.number(&k.Rewire), Adjust: k.adjust(s)}
}

func (*smallWorldKeys) shortcuts() shortcuts { return shortcuts{} }

func (k *smallWorldKeys) words() string {
	return fmt.Sprintf("Small world (Watts–Strogatz): each node is linked to %v neighbours on a ring, and each edge is rewired with probability %v.",
		cmp.Or(k.Neighbours, &number{text: "its nearest"}), k.Rewire)
}
