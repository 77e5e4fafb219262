package design

import (
	"cmp"
	"fmt"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
)

type logisticKeys struct {
	commonKeys
	Coef       []number   `yaml:"coef,required" help:"One coefficient for each covariate, without the intercept."`
	Intercept  *number    `yaml:"intercept" help:"In place of density: the log odds of a pair whose covariates are 0."`
	Covariates *pairsFile `yaml:"covariates" help:"A pairs file, or {file, columns}. Default: distances between Gaussian traits of the nodes."`
	Columns    []string   `yaml:"columns" help:"The columns of the pairs file to use, in the order of coef. Default: all."`
	Traits     string     `yaml:"traits" oneof:"fixed redrawn" help:"Whether the seed fixes the Gaussian traits, or each graph has new ones. The truth and h0 share them. Default: fixed."`
}

// shareTraits gives the truth and h0 the choice of traits that either makes.
func shareTraits(truth, h0 *modelEntry) error {
	if h0 == nil {
		return nil
	}
	a, aLogistic := truth.keys.(*logisticKeys)
	b, bLogistic := h0.keys.(*logisticKeys)
	if !aLogistic || !bLogistic || a.Covariates != nil || b.Covariates != nil {
		return nil
	}
	a.Traits, b.Traits = cmp.Or(a.Traits, b.Traits), cmp.Or(b.Traits, a.Traits)
	if a.Traits != b.Traits {
		return h0.places["traits"].errorf("traits: the truth and h0 share their traits, so these cannot be %s in one and %s in the other; keep one", a.Traits, b.Traits)
	}
	return nil
}

// pairsFile is a file of covariates, with or without a choice of columns.
type pairsFile struct {
	File    dataFile `yaml:"file,required" help:"A table with a row for every pair of nodes: its two ends, then covariates."`
	Columns []string `yaml:"columns" help:"The columns to use, in the order of coef. Default: all."`
}

func (p *pairsFile) decode(d *decoder, n *yaml.Node, at place) error {
	if n.Kind == yaml.MappingNode {
		return d.fields(p, n, at)
	}
	return d.decode(&p.File, n, at)
}

func (p *pairsFile) schema() *jsonschema.Schema { return anyOf(p.File.schema(), objectSchema(p)) }

// columns returns those chosen, in either place.
func (k *logisticKeys) columns() []string {
	if k.Columns != nil {
		return k.Columns
	}
	return k.Covariates.Columns
}

func (k *logisticKeys) parameters(s *scope) parameters {
	m := model.Logistic{Coef: s.numbers(k.Coef), Intercept: s.optional(k.Intercept), Redraw: k.Traits == model.RedrawnTraits, Adjust: k.adjust(s)}
	switch {
	case k.Covariates == nil && k.Columns != nil:
		return invalid("columns", "there is no file to take them from; name a pairs file under covariates")
	case k.Covariates == nil:
		return m
	case k.Columns != nil && k.Covariates.Columns != nil:
		return invalid("columns", "they are also given under covariates; keep one list")
	}
	m.Covariates = load(s, &k.Covariates.File, fmt.Sprintf("pairs %q", k.columns()), func(path string) (model.Covariates, error) {
		pairs, err := netfile.ReadPairs(path, s.data.nodes, k.columns())
		if err != nil {
			return nil, err
		}
		s.data.notices = append(s.data.notices, pairs.Notices...)
		return model.NewPairCovariates(pairs.Nodes.Len(), pairs.Columns)
	})
	return m
}

func (k *logisticKeys) words() string {
	covariates := "the distances between Gaussian traits of the nodes, which the seed fixes for all graphs"
	switch {
	case k.Traits == model.RedrawnTraits:
		covariates = "the distances between Gaussian traits of the nodes, drawn afresh for each graph"
	case k.Covariates == nil:
	case k.columns() == nil:
		covariates = fmt.Sprintf("the covariates in %v", &k.Covariates.File)
	default:
		covariates = fmt.Sprintf("%s in %v", prose.List(k.columns(), "and"), &k.Covariates.File)
	}
	text := fmt.Sprintf("Logistic: independent edges whose log odds have the coefficients %s on %s", tuple(k.Coef), covariates)
	if k.Intercept != nil {
		text += fmt.Sprintf(", and the intercept %v", k.Intercept)
	}
	return text + "."
}
