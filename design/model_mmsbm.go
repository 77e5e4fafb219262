package design

import (
	"fmt"

	"simstudy/model"
)

type mmsbmKeys struct {
	commonKeys
	blockKeys
	Mixing number `yaml:"mixing,required" help:"The parameter of the Dirichlet law of each node's shares of the blocks. Near 0, each is in one block."`
}

func (k *mmsbmKeys) parameters(s *scope) parameters {
	m := model.MMSBM{Probs: k.matrix(s), Mixing: s.number(&k.Mixing), Adjust: k.adjust(s)}
	if len(m.Probs) == 0 {
		return errNoBlocks
	}
	return m
}

func (k *mmsbmKeys) words() string {
	return fmt.Sprintf("Mixed-membership block model with %s%s. Each node draws its shares of the blocks from a Dirichlet law with parameter %v.", k.countWords(), k.matrixWords(), k.Mixing)
}
