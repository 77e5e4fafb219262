package gof

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/stat"

	"simstudy/model"
	"simstudy/sampler"
	"simstudy/stream"
)

// The mean and standard deviation of the Tracy–Widom law with β = 1.
const tracyWidomMean, tracyWidomSD = -1.2065335745820, 1.2679830576868

// leiDraws is the number of graphs that Lei draws.
const leiDraws = 50

// leiSpectral is the spectral test with the bootstrap correction of Lei (2016).
// Graphs are drawn from the fitted probabilities, and standardised by the same
// ones without a new fit. Each end of the observed spectrum is then shifted and
// scaled as it takes to give those graphs the Tracy–Widom mean and sd.
type leiSpectral struct {
	spectral
	draws int
}

func newLeiSpectral(plain spectral, o Options) (statistic, error) {
	draws := cmp.Or(o.Draws, leiDraws)
	return leiSpectral{plain, draws}, checkDraws(draws)
}

func (t leiSpectral) about() about {
	a := t.spectral.about()
	a.key += fmt.Sprintf(" %s/1 draws=%d", LeiBootstrap, t.draws)
	a.calibration, a.draws = LeiBootstrap, t.draws
	return a
}

func (t leiSpectral) check(truth, h0 model.Model) (Needs, error) {
	needs, err := t.spectral.check(truth, h0)
	drawing := sampler.Estimate(cmp.Or(truth, h0), true)
	needs.Seconds += drawing.SetupSeconds + float64(t.draws)*(needs.Seconds+drawing.Seconds)
	needs.WorkerBytes += drawing.SharedBytes + drawing.WorkerBytes
	return needs, err
}

func (t leiSpectral) prepare(ctx context.Context, s *Setting, fixed *Null) ([]Theory, func() judge, error) {
	theory, _, err := t.spectral.prepare(ctx, s, fixed)
	return theory, t.newJudge, err
}

// Errors in the eigenvalues need only be small beside their spread over the draws.
const leiResidual = 1e-3

func (t leiSpectral) newJudge() judge {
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
	return func(ctx context.Context, d *sampler.Draw, null *Null, results []Result) error {
		low, high, reason, err := extremes(ctx, d, null.Probabilities)
		results[0] = Undefined(reason)
		if reason != "" || err != nil {
			return err
		}
		source, err := sampler.New(ctx, model.Fixed(null.Probabilities), true)
		if err != nil {
			return err
		}
		root := d.Key.Named(LeiBootstrap)
		for k := range keys {
			keys[k] = root.Child(uint64(k))
		}
		err = source.NewWorker().Sample(ctx, keys, func(k int, drawn *sampler.Draw) (err error) {
			lowest[k], highest[k], _, err = extremes(ctx, drawn, null.Probabilities) // these probabilities allow their own graphs
			return err
		})
		results[0] = correctedResult(low, high, lowest, highest)
		return err
	}
}

// correctedResult standardises the ends of a spectrum by those of the draws.
func correctedResult(low, high float64, lowest, highest []float64) Result {
	const rounding = 1e-9
	lowMean, lowSD := stat.MeanStdDev(lowest, nil)
	highMean, highSD := stat.MeanStdDev(highest, nil)
	if !(min(lowSD, highSD) > rounding*(highMean-lowMean)) {
		return Undefined(ReasonNoVariance)
	}
	result := Undefined("")
	result.Z = tracyWidomMean + tracyWidomSD*max((high-highMean)/highSD, (lowMean-low)/lowSD)
	result.Statistic = result.Z
	return result
}
