package report

import (
	"errors"
	"io/fs"
	"math"
	"slices"

	"simstudy/power"
	"simstudy/store"
)

// details is what figures take from the large tables: only the rows that they show.
type details struct {
	quantiles    map[subject]power.Quantiles
	correlations []power.Correlation
	histograms   map[subject]*histogram // of z, or else of the raw statistic
	noReplicates bool                   // so the histograms come from the quantiles
}

// readDetails reads each table that the figures need, once.
func readDetails(dir string, figures []figure) (*details, error) {
	d := &details{quantiles: map[subject]power.Quantiles{}, histograms: map[subject]*histogram{}}
	if err := d.readQuantiles(dir, rowsShown(figures, kindQQ, kindHistogram, kindROC)); err != nil {
		return nil, err
	}
	if err := d.readCorrelations(dir, rowsShown(figures, kindCorrelation)); err != nil {
		return nil, err
	}
	return d, d.readHistograms(dir, rowsShown(figures, kindHistogram))
}

// rowsShown returns the rows of the figures of some kinds.
func rowsShown(figures []figure, kinds ...string) map[subject]row {
	shown := map[subject]row{}
	for _, f := range figures {
		if slices.Contains(kinds, f.Kind) {
			for _, r := range f.rows {
				shown[subjectOf(r.Subject)] = r
			}
		}
	}
	return shown
}

func (d *details) readQuantiles(dir string, rows map[subject]row) error {
	if len(rows) == 0 {
		return nil
	}
	return store.ReadQuantiles(dir, func(q *power.Quantiles) error {
		if _, shown := rows[subjectOf(q.Subject)]; shown {
			// Copies let the rest of the file's row group be freed.
			d.quantiles[subjectOf(q.Subject)] = power.Quantiles{
				Prob: slices.Clone(q.Prob), Theoretical: slices.Clone(q.Theoretical), Empirical: slices.Clone(q.Empirical),
				Power: slices.Clone(q.Power), Size: slices.Clone(q.Size),
			}
		}
		return nil
	})
}

func (d *details) readCorrelations(dir string, rows map[subject]row) error {
	if len(rows) == 0 {
		return nil
	}
	return store.ReadCorrelations(dir, func(c *power.Correlation) error {
		if _, shown := rows[subjectOf(c.Subject)]; shown {
			d.correlations = append(d.correlations, *c)
		}
		return nil
	})
}

func (d *details) readHistograms(dir string, rows map[subject]row) error {
	if len(rows) == 0 {
		return nil
	}
	for key, r := range rows {
		h := newHistogram(r.ZMean, r.ZSD, defined(r.Summary))
		lowest := d.quantiles[key].Empirical
		if math.IsNaN(r.ZMean) {
			h = newHistogram(r.Mean, r.SD, defined(r.Summary))
		} else if len(lowest) > 0 && r.ZSD > 0 {
			h.align(lowest[0]) // so that a law with a floor does not start in mid-bin
		}
		d.histograms[key] = h
	}
	err := store.ReadReplicates(dir, func(r *power.Replicates) error {
		key := subjectOf(r.Subject)
		h := d.histograms[key]
		if h != nil && math.IsNaN(rows[key].ZMean) {
			h.add(r.Statistic)
		} else if h != nil {
			h.add(r.Z)
		}
		return nil
	})
	d.noReplicates = errors.Is(err, fs.ErrNotExist)
	if !d.noReplicates {
		return err
	}
	for key, h := range d.histograms {
		h.add(evenQuantiles(d.quantiles[key]))
	}
	return nil
}
