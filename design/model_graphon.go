package design

import (
	"fmt"

	"simstudy/model"
)

type graphonKeys struct {
	commonKeys
	Phi functionOfUV `yaml:"phi,required" help:"The probability of an edge, as a symmetric function of the latent positions u and v."`
}

func (k *graphonKeys) parameters(s *scope) parameters {
	return model.General{Phi: s.function(k.Phi.function), Adjust: k.adjust(s)}
}

func (k *graphonKeys) words() string {
	return fmt.Sprintf("Graphon: each node draws a position, and nodes at u and v are linked with probability %s.", k.Phi.text)
}
