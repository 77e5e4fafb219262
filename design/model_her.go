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
		rows, err := netfile.ReadMatrixOf(s.space.Kind, path)
		if err != nil {
			return nil, err
		}
		matrix, err := model.NewMatrixOf(s.space.Kind, rows)
		return matrix, keyed(path, err)
	})
	return model.HER{P: matrix, Adjust: k.adjust(s)}
}

func (*herKeys) shortcuts() shortcuts { return shortcuts{scales: true} }

func (k *herKeys) words() string {
	return fmt.Sprintf("Independent edges, with the probabilities in %v.", &k.P)
}
