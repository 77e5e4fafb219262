package statistic

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/stat"

	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/stream"
)

// The mean and standard deviation of the Tracy–Widom law with β = 1.
const tracyWidomMean, tracyWidomSD = -1.2065335745820, 1.2679830576868

// leiBootstrap names the calibration that asks for the correction.
const leiBootstrap = "lei-bootstrap"

// leiSpectral is the spectral test with the bootstrap correction of Lei (2016).
// Graphs are drawn from the fitted probabilities, and standardised by the same
// ones without a new fit. Each end of the observed spectrum is then shifted and
// scaled as it takes to give those graphs the Tracy–Widom mean and sd.
type leiSpectral struct {
	spectral
	draws int
}

// Corrected implements [Correctable].
func (t spectral) Corrected(draws int) Statistic { return leiSpectral{t, draws} }

func (t leiSpectral) Describe() Description {
	d := t.spectral.Describe()
	d.Key += fmt.Sprintf(" %s/1 draws=%d", leiBootstrap, t.draws)
	return d
}

func (t leiSpectral) Check(c *Case) (sampler.Needs, error) {
	needs, err := t.spectral.Check(c)
	drawing := sampler.Estimate(cmp.Or(c.Truth, c.H0), true)
	needs.Seconds += drawing.SetupSeconds + float64(t.draws)*(needs.Seconds+drawing.Seconds)
	needs.WorkerBytes += drawing.SharedBytes + drawing.WorkerBytes
	return needs, err
}

func (t leiSpectral) Prepare(context.Context, *Case) (*Prepared, error) {
	return &Prepared{t.theory(), t.newEvaluator}, nil
}

// Errors in the eigenvalues need only be small beside their spread over the draws.
const leiResidual = 1e-3

func (t leiSpectral) newEvaluator() Evaluator {
	var r residuals
	keys := make([]stream.Key, t.draws)
	lowest, highest := make([]float64, t.draws), make([]float64, t.draws)
	extremes := func(ctx context.Context, d *sampler.Draw, p model.Probabilities) (low, high float64, reason string, err error) {
		multiply, reason, err := r.set(ctx, d.Graph, p)
		if reason == "" && err == nil {
			low, high, err = r.solver.Extremes(ctx, d.Graph.N(), multiply, d.Key.Named("lanczos"), leiResidual)
		}
		return low, high, reason, err
	}
	return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
		low, high, reason, err := extremes(ctx, d, fit.Probabilities)
		values[0] = Undefined(reason)
		if reason != "" || err != nil {
			return err
		}
		source, err := sampler.New(ctx, model.FixedIn(d.Graph.Space(), fit.Probabilities, fit.Reciprocity), true)
		if err != nil {
			return err
		}
		root := d.Key.Named(leiBootstrap)
		for k := range keys {
			keys[k] = root.Child(uint64(k))
		}
		err = source.NewWorker().Sample(ctx, keys, func(k int, drawn *sampler.Draw) (err error) {
			lowest[k], highest[k], _, err = extremes(ctx, drawn, fit.Probabilities) // these probabilities allow their own graphs
			return err
		})
		values[0] = correctedValue(low, high, lowest, highest)
		return err
	})
}

// correctedValue standardises the ends of a spectrum by those of the draws.
func correctedValue(low, high float64, lowest, highest []float64) Value {
	const rounding = 1e-9
	lowMean, lowSD := stat.MeanStdDev(lowest, nil)
	highMean, highSD := stat.MeanStdDev(highest, nil)
	if !(min(lowSD, highSD) > rounding*(highMean-lowMean)) {
		return Undefined(NoVariance)
	}
	return Raw(tracyWidomMean + tracyWidomSD*max((high-highMean)/highSD, (lowMean-low)/lowSD))
}
