package design

import (
	"fmt"

	"simstudy/model"
	"simstudy/network/netfile"
)

type herKeys struct {
	commonKeys
	P dataFile `yaml:"p,required" help:"A file that holds the n × n matrix of probabilities."`
}

func (k *herKeys) parameters(s *scope) parameters {
	matrix := load(s, &k.P, "matrix", func(path string) (*model.Matrix, error) {
		rows, err := netfile.ReadMatrix(path)
		if err != nil {
			return nil, err
		}
		matrix, err := model.NewMatrix(rows)
		return matrix, keyed(path, err)
	})
	return model.HER{P: matrix, Adjust: k.adjust(s)}
}

func (k *herKeys) words() string {
	return fmt.Sprintf("Independent edges, with the probabilities in %v.", &k.P)
}
