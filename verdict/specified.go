package verdict

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
)

// These checks are for nulls that bring probabilities, covariates or labels from outside.

// contradiction says what a network has that a specified model rules out, which no test need notice.
func (t *trial) contradiction(ctx context.Context) (string, error) {
	p := t.verdict.Null.Probabilities
	if !t.null.Describe().Given || p == nil {
		return "", nil
	}
	var impossible []network.Edge
	certainEdges, chances := 0.0, make([]float64, 1024)
	for edges := range slices.Chunk(t.net.Graph.Edges(), len(chances)) {
		p.Pairs(edges, chances)
		for k, e := range edges {
			certainEdges += kernel.Indicator(chances[k] == 1)
			if chances[k] == 0 {
				impossible = append(impossible, e)
			}
		}
	}
	if len(impossible) > 0 {
		link := t.net.Graph.Space().Link(network.Edge{From: impossible[0].To, To: impossible[0].From})
		from, to := t.net.Nodes.Name(int(link.From)), t.net.Nodes.Name(int(link.To))
		return fmt.Sprintf("the model gives probability 0 to %s of the network, such as %s to %s",
			prose.Count(len(impossible), "edge"), prose.Quote(from), prose.Quote(to)), nil
	}
	certain, err := certainPairs(ctx, p)
	if err != nil || certain == certainEdges {
		return "", err
	}
	return fmt.Sprintf("the model gives probability 1 to %s that the network lacks", prose.Count(int(certain-certainEdges), "edge")), nil
}

// certainPairs counts the pairs whose probability is 1.
func certainPairs(ctx context.Context, p model.Probabilities) (count float64, err error) {
	b := model.BlocksOf(p)
	if b == nil {
		err = model.EachRow(ctx, p, func(_ int, row []float64) {
			for _, chance := range row {
				count += kernel.Indicator(chance == 1)
			}
		})
		return count, err
	}
	sizes := b.Sizes()
	for k, size := range sizes {
		count += kernel.Indicator(b.Probs[k][k] == 1) * model.Pairs(size)
		for l := range k {
			count += kernel.Indicator(b.Probs[k][l] == 1) * float64(size*sizes[l])
		}
	}
	return count, nil
}

const (
	tooGoodLevel = 0.002 // how often a true null is thought to fit too well
	tooGoodDraws = 99    // of the degree test, if the trial has too few of its own
)

// fitsTooWell says why there is no verdict, if the null seems to have been made from
// this very network. Its draws, which it was not made from, are then no yardstick.
//
// The sign is that the degrees lie far closer to their expectations than those of
// the draws do. A regular network does that too, under any null; so the expected
// degrees must also vary enough to have taken up the shortfall.
func (t *trial) fitsTooWell(ctx context.Context, d Degrees) (string, error) {
	if !t.null.Describe().Particular || d.Expected == nil || t.verdict.Null.Probabilities == nil || t.verdict.Draws == 0 {
		return "", nil
	}
	row := cmp.Or(t.row("degree"), t.row("degree:out"), t.row("degree:rows"))
	if row == nil || t.verdict.Draws < tooGoodDraws {
		options := t.Options
		options.Tests, options.Statistics, options.Motifs, options.Terms = []string{"degree"}, nil, nil, nil
		options.Draws, options.Progress = tooGoodDraws, nil
		degreesAlone, err := runTrial(ctx, t.observation, options)
		if err != nil {
			return "", err
		}
		row = &degreesAlone.verdict.Rows[0]
	}
	zMean, zSD := stat.MeanStdDev(row.NullZ, nil)
	mean, sd := row.NullMean+zMean*row.NullSD, zSD*row.NullSD
	if !(mean > 0 && sd > 0) {
		return "", nil
	}
	law := distuv.Gamma{Alpha: mean * mean / (sd * sd), Beta: mean / (sd * sd)}
	shortfall := math.Sqrt(mean) - math.Sqrt(row.Statistic)
	if law.CDF(row.Statistic) > tooGoodLevel || stat.PopStdDev(d.Expected, nil) < 0.7*shortfall {
		return "", nil
	}
	return fmt.Sprintf("No verdict: the network fits far better than graphs drawn from the null do "+
		"(its degrees have a mean squared gap of %.2f from those expected, against %.2f in the draws). "+
		"That happens when probabilities, covariates or labels were fitted to this same network: the draws are not fitted likewise, and so cannot judge it. "+
		"Give a null that comes from other data, or let simstudy fit one, such as sbm.", row.Statistic, mean), nil
}
