package covariate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
)

// Hidden is what a study knows of the nodes of one graph. The zero value stands for any graph.
type Hidden struct {
	TraitSeed uint64
	Labels    []int32
	Latent    []float64
}

// OfTruth returns the columns of a term in a study. That is a column of a logistic
// truth, by its name or as x1, x2 and so on; or a term of the attribute block or u.
func OfTruth(truth model.Model, term string, hidden Hidden) (model.Covariates, error) {
	form, space := truth.Form(), model.SpaceOf(truth)
	function, attribute := parseTerm(term)
	x := &Columns{space: space, terms: []string{term}}
	var err error
	switch {
	case attribute == "block" && form.Blocks > 0 && (function == "same" || function == "mix"):
		x.columns, err = x.blockColumns(function, hidden.Labels, form.Blocks/space.Sides())
	case attribute == "u" && form.Exchangeable() && (function == "absdiff" || function == "sum"):
		values := make([]float64, space.Nodes)
		for i := range values {
			values[i] = float64(i) / float64(len(values))
		}
		copy(values, hidden.Latent)
		x.columns = []column{{name: term, kind: map[string]kind{"absdiff": distance, "sum": sum}[function], values: values}}
	default:
		return columnOf(truth, term, hidden.TraitSeed)
	}
	return x, cmp.Or(err, x.finish())
}

func (x *Columns) blockColumns(function string, labels []int32, blocks int) ([]column, error) {
	values, levels := make([]float64, x.N()), make([]string, blocks)
	for v := range values {
		values[v] = float64(v % blocks)
		if labels != nil {
			values[v] = float64(int(labels[v]) % blocks)
		}
	}
	if function == "same" {
		return []column{{name: "same(block)", kind: apart, values: values}}, nil
	}
	for k := range levels {
		levels[k] = strconv.Itoa(k + 1)
	}
	return x.mixingColumns("block", values, levels)
}

func columnOf(truth model.Model, term string, seed uint64) (model.Covariates, error) {
	all := model.CovariatesOf(truth, seed)
	var names []string
	for c := 0; all != nil && c < all.Count(); c++ {
		names = append(names, fmt.Sprint("x", c+1))
	}
	c := slices.Index(names, term)
	named, hasNames := all.(*Columns)
	if c < 0 && hasNames {
		c, names = slices.Index(named.Names(), term), named.Names()
	}
	if c >= 0 {
		return oneColumn{all, c}, nil
	}
	if truth.Form().Blocks > 0 {
		names = append(names, "same(block)", "mix(block)")
	}
	if truth.Form().Exchangeable() {
		names = append(names, "absdiff(u)", "sum(u)")
	}
	if names == nil {
		return nil, fmt.Errorf("the truth has no covariates, blocks or positions for the term %s; make it logistic, or a block model", prose.Quote(term))
	}
	return nil, fmt.Errorf("the truth has no term %s; use %s", prose.Quote(term), prose.List(names, "or"))
}

// oneColumn is one of some covariates.
type oneColumn struct {
	all model.Covariates
	c   int
}

func (x oneColumn) N() int                      { return x.all.N() }
func (x oneColumn) Count() int                  { return 1 }
func (x oneColumn) Key() string                 { return fmt.Sprint(x.all.Key(), " column ", x.c) }
func (x oneColumn) NodeTypes() *model.NodeTypes { return model.TypesOf(x.all) }
func (x oneColumn) Row(_, i int, dst []float64) { x.all.Row(x.c, i, dst) }

func (x oneColumn) Pairs(_ int, pairs []network.Edge, dst []float64) { x.all.Pairs(x.c, pairs, dst) }
