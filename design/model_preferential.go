package design

import (
	"cmp"
	"fmt"

	"simstudy/model"
)

type preferentialKeys struct {
	commonKeys
	Links *number `yaml:"links" help:"The edges that each new node brings, which is half the mean degree."`
	Power *number `yaml:"power" help:"Earlier nodes are picked in proportion to their degrees to this power. Default: 1."`
}

func (k *preferentialKeys) power() *number { return cmp.Or(k.Power, &number{text: "1", value: 1}) }

func (k *preferentialKeys) parameters(s *scope) parameters {
	return model.Preferential{Links: s.count(k.Links), Power: s.number(k.power()), Adjust: k.adjust(s)}
}

func (*preferentialKeys) shortcuts() shortcuts { return shortcuts{} }

func (k *preferentialKeys) words() string {
	return fmt.Sprintf("Preferential attachment (Barabási–Albert): each new node links to %v earlier ones, in proportion to their degrees to the power %v.",
		cmp.Or(k.Links, &number{text: "some"}), k.power())
}
