package model

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"simstudy/formula"
	"simstudy/internal/kernel"
)

// Weights is the law of the nodes' degree factors in a [DCSBM].
type Weights struct {
	key  string
	err  error
	draw func(d *dealer, dst []float64)
	// quantile returns the weight that is as extreme as a standard normal z, in either direction.
	quantile func(z float64) float64
}

// Pareto returns weights whose chance of exceeding x falls as x^−shape. Their mean is 1, if they have one.
func Pareto(shape float64) Weights {
	least := 1.0
	if shape > 1 {
		least = 1 - 1/shape
	}
	w := Weights{
		key: numbers("pareto", shape),
		draw: func(d *dealer, dst []float64) {
			d.fill(dst)
			kernel.Log(dst, dst)
			kernel.Affine(dst, dst, -1/shape, kernel.LogOf(least))
			kernel.Exp(dst, dst)
		},
		quantile: func(z float64) float64 { return least * math.Pow(normalCDF(z), -1/shape) },
	}
	if !(shape >= 0.2 && isWeight(shape)) {
		w.err = paramError("weights", "the shape of pareto is %g, and must be at least 0.2", shape)
	}
	return w
}

// LogNormal returns weights of mean 1 whose logarithms are normal, with this standard deviation.
func LogNormal(sd float64) Weights {
	w := Weights{
		key: numbers("lognormal", sd),
		draw: func(d *dealer, dst []float64) {
			d.fillNormal(dst)
			kernel.Affine(dst, dst, sd, -sd*sd/2)
			kernel.Exp(dst, dst)
		},
		quantile: func(z float64) float64 { return math.Exp(sd*z - sd*sd/2) },
	}
	if !(sd >= 0 && sd <= 4) {
		w.err = paramError("weights", "the sd of lognormal is %g, and must be from 0 to 4", sd)
	}
	return w
}

// UniformWeights returns weights that lie evenly between two values.
func UniformWeights(low, high float64) Weights {
	w := Weights{
		key: numbers("uniform", low, high),
		draw: func(d *dealer, dst []float64) {
			d.fill(dst)
			kernel.Affine(dst, dst, high-low, low)
		},
		quantile: func(z float64) float64 { return low + (high-low)*normalCDF(z) },
	}
	if !(low >= 0 && low <= high && isWeight(high)) {
		w.err = paramError("weights", "uniform(%g, %g) needs ends that are in order, and at least 0", low, high)
	}
	return w
}

// WeightsOf returns the weights that a function gives at a uniform u. It may be infinite at 0 or 1.
func WeightsOf(f *formula.Func) Weights {
	return Weights{
		key: "of=" + f.Key(),
		draw: func(d *dealer, dst []float64) {
			positions := make([]float64, len(dst))
			d.fill(positions)
			f.Eval(dst, positions, nil)
		},
		quantile: func(z float64) float64 { return f.At(min(normalCDF(z), 1-0x1p-53), 0) },
	}
}

func normalCDF(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

// A weightTable is the law of some weights, as rising values with their shares.
type weightTable struct {
	values, shares []float64
	// The sums, over the values before each, of the shares and of their products with the values.
	sharesBefore, meanBefore []float64
}

func (w Weights) table() (*weightTable, error) {
	const points, reach = 4096, 8
	if w.err != nil {
		return nil, w.err
	}
	t := &weightTable{values: make([]float64, points), sharesBefore: []float64{0}, meanBefore: []float64{0}}
	scores := make([]float64, points)
	for k := range scores {
		scores[k] = reach * (2*(float64(k)+0.5)/points - 1)
		t.values[k] = w.quantile(scores[k])
		if !isWeight(t.values[k]) {
			return nil, paramError("weights", "it is %.4g at u = %.4g; it must be finite and at least 0", t.values[k], normalCDF(scores[k]))
		}
	}
	order := make([]int, points)
	floats.Argsort(t.values, order)
	for k, from := range order {
		share := math.Exp(-scores[from]*scores[from]/2) / math.Sqrt(2*math.Pi) * 2 * reach / points
		t.shares = append(t.shares, share)
		t.sharesBefore, t.meanBefore = append(t.sharesBefore, t.sharesBefore[k]+share), append(t.meanBefore, t.meanBefore[k]+share*t.values[k])
	}
	return t, nil
}

// cappedParts returns the chance that a factor times two weights reaches 1, and the mean of their product where it does not.
func (t *weightTable) cappedParts(factor float64) (full, slope float64) {
	under := len(t.values)
	for k, value := range t.values {
		for under > 0 && factor*value*t.values[under-1] >= 1 {
			under--
		}
		full += t.shares[k] * (t.sharesBefore[len(t.values)] - t.sharesBefore[under])
		slope += t.shares[k] * value * t.meanBefore[under]
	}
	return full, slope
}
