package design

import (
	"fmt"

	"simstudy/model"
)

type eddKeys struct {
	commonKeys
	Degree functionOfU `yaml:"degree,required" help:"A function of a node's latent position u. A pair's probability is the product over its two ends."`
}

func (k *eddKeys) parameters(s *scope) parameters {
	return model.EDD{Degree: s.function(k.Degree.function), Adjust: k.adjust(s)}
}

func (k *eddKeys) words() string {
	return fmt.Sprintf("Expected degrees: each node draws a position u, and a pair's probability is the product of %s at its two ends.", k.Degree.text)
}
