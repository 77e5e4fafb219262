package gof

import (
	"context"
	"errors"
	"fmt"

	"simstudy/calibration"
	"simstudy/model"
	"simstudy/null"
	"simstudy/statistic"
)

// Compose returns the test of a statistic against a null, with a calibration. A nil
// null is h0 as it is given, and a nil calibration is the one that suits the statistic.
func Compose(s statistic.Statistic, n null.Null, c calibration.Calibration) (Test, error) {
	return compose(s.Describe().Name, s, n, c)
}

// Uncalibrated is like [Compose], but leaves any p-values to the limit law, for [MonteCarlo] to replace.
func Uncalibrated(s statistic.Statistic, n null.Null) Test { return newPaired(s.Describe().Name, s, n) }

func compose(name string, s statistic.Statistic, n null.Null, c calibration.Calibration) (_ Test, err error) {
	about := s.Describe()
	if c == nil {
		if c, err = calibration.New(usualCalibration(about), 0); err != nil {
			return nil, err
		}
	}
	how := c.Describe()
	correctable, isCorrectable := s.(statistic.Correctable)
	switch {
	case about.Descriptive && how.Draws > 0:
		return nil, fmt.Errorf("%s has no p-value; leave out calibration", about.Name)
	case about.Lawless && how.LimitLaw:
		return nil, fmt.Errorf("%s has no limit law; use a calibration that simulates, such as monte-carlo", about.Name)
	case how.LimitLaw && how.Draws > 0 && !isCorrectable:
		return nil, notCorrectable(how)
	case how.LimitLaw && how.Draws > 0:
		s = correctable.Corrected(how.Draws)
	}
	t := newPaired(name, s, n)
	if how.LimitLaw {
		t.calibration = c
		return t, nil
	}
	return &calibrated{rows: t.Rows(), tests: []Test{t}, null: t.source, calibration: c}, nil
}

func notCorrectable(c calibration.Description) error {
	return fmt.Errorf("calibration: %s is for the test spectral alone; use monte-carlo", c.Name)
}

// usualCalibration names the one that suits a statistic, or is "" for its limit law.
func usualCalibration(about statistic.Description) string {
	if about.Calibration == "" && about.Lawless {
		return Bootstrap
	}
	return about.Calibration
}

// paired is a statistic and a null. Its p-values are those of the limit law.
type paired struct {
	name        string
	statistic   statistic.Statistic
	about       statistic.Description
	null        null.Null // as the statistic sees it
	source      null.Null // as a bootstrap draws from it
	calibration calibration.Calibration
}

func newPaired(name string, s statistic.Statistic, n null.Null) *paired {
	t := &paired{name: name, statistic: s, about: s.Describe(), source: orGiven(n), calibration: calibration.Asymptotic{}}
	if t.source.Describe().Given && t.about.Null != nil {
		t.source = t.about.Null
	}
	t.null = t.source
	if t.about.Conditional {
		t.null = null.WithProbabilities(t.source)
	}
	return t
}

func orGiven(n null.Null) null.Null {
	if n == nil {
		return null.Specified{}
	}
	return n
}

func (t *paired) Rows() []string {
	if t.about.Rows == nil {
		return []string{t.name}
	}
	var rows []string
	for _, row := range t.about.Rows {
		rows = append(rows, t.name+":"+row)
	}
	return rows
}

func (t *paired) Key() string { return t.about.Key + " " + t.null.Describe().Key() }

func (t *paired) Calibration() calibration.Description {
	if t.about.Descriptive {
		return calibration.Description{}
	}
	return t.calibration.Describe()
}

func (t *paired) Covers(h0, m model.Model) (composite, covered bool) {
	if t.about.Covers != nil {
		return true, t.about.Covers(m)
	}
	return nullCovers(t.source, h0, m)
}

// caseOf returns what the statistic is told.
func (t *paired) caseOf(setup *model.Setup) (*statistic.Case, error) {
	outline, err := t.null.Check(setup)
	if err != nil {
		return nil, err
	}
	if t.about.Conditional && !outline.Probabilities {
		return nil, errors.New("it needs the probability of each pair, which this null does not give; add a fit such as er")
	}
	return &statistic.Case{Setup: setup, Null: t.null.Describe(), Outline: outline}, nil
}

func (t *paired) Check(truth, h0 model.Model) (Needs, error) {
	c, err := t.caseOf(&model.Setup{Truth: truth, H0: h0})
	if err != nil {
		return Needs{}, err
	}
	if _, err := t.calibration.Check(calibration.Case{}); err != nil {
		return Needs{}, err
	}
	needs, err := t.statistic.Check(c)
	return needs.And(fitting(c.Outline)), err
}

func fitting(o null.Outline) Needs { return Needs{Edges: !o.DegreesSuffice, Cost: o.Cost} }

func (t *paired) Prepare(ctx context.Context, s *Setting) (Prepared, error) {
	if _, err := t.Check(s.Truth, s.H0); err != nil {
		return nil, err
	}
	c, err := t.caseOf(s.Setup())
	if err != nil {
		return nil, err
	}
	nulls, err := s.prepareNull(ctx, t.null)
	if err != nil {
		return nil, err
	}
	c.Fixed = nulls.fixed
	prepared, err := t.statistic.Prepare(ctx, c)
	return &preparedPair{prepared, nulls}, err
}
