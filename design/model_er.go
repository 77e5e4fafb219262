package design

import (
	"fmt"

	"simstudy/model"
)

type erKeys struct {
	commonKeys
	P *number `yaml:"p" help:"The probability of every edge."`
}

func (k *erKeys) parameters(s *scope) parameters {
	switch {
	case k.P != nil:
		return model.ER{P: s.number(k.P), Adjust: k.adjust(s)}
	case k.Density != nil || k.MeanDegree != nil:
		return model.ER{P: 1, Adjust: k.adjust(s)}
	}
	return invalid("p", "it is missing; give the probability of an edge, as in p: 0.1")
}

func (k *erKeys) words() string {
	if k.P == nil {
		return "Erdős–Rényi: independent edges, all equally likely."
	}
	return fmt.Sprintf("Erdős–Rényi: independent edges, each with probability %v.", k.P)
}
