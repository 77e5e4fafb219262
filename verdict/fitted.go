package verdict

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"simstudy/fit"
	"simstudy/model"
	"simstudy/network/netfile"
)

// Fitted is a null model as fitted to a network.
type Fitted struct {
	Model   model.Model // to draw from, or to use in a study
	Null    string      // in words
	Notices []string    // what was assumed in fitting

	Logistic   *fit.LogisticFit // of a [Logistic] null
	Covariates *Covariates      // of that fit

	Blocks *fit.BlockFit   // of an [SBM]
	Tried  []*fit.BlockFit // for each number of blocks, if they were estimated
	Levels []string        // the name of each block, if they were given

	network *netfile.Network
}

// Fit estimates a null from a network, just as [Test] does with the same seed.
func Fit(ctx context.Context, net *netfile.Network, null Null, seed uint64) (*Fitted, error) {
	h, key, err := pose(net, null, seed)
	if err != nil {
		return nil, err
	}
	if h.estimate == nil {
		return nil, errors.New("a specified model has nothing to fit: choose er, logistic or sbm")
	}
	f, err := h.estimate(ctx, key)
	if err != nil {
		return nil, err
	}
	f.Null, f.Notices, f.network = h.words, h.notices, net
	return f, nil
}

// Data says what table goes with the model, "pairs", "labels" or none, and
// whether the model's YAML refers to it.
func (f *Fitted) Data() (kind string, needed bool) {
	switch {
	case f.Logistic != nil:
		return "pairs", true
	case f.Blocks != nil:
		return "labels", f.Levels != nil
	default:
		return "", false
	}
}

// WriteData writes that table as CSV.
func (f *Fitted) WriteData(w io.Writer) error {
	switch {
	case f.Logistic != nil:
		return netfile.WritePairs(w, f.network.Nodes, f.Covariates.Names(), f.Covariates.Row)
	case f.Blocks != nil:
		return netfile.WriteLabels(w, f.network.Nodes, f.Blocks.Labels)
	default:
		return errors.New("this model has neither covariates nor labels")
	}
}

// WriteYAML writes the model as a design's truth or h0. dataPath leads from the
// YAML file to the table of [Fitted.WriteData], or is empty if there is none.
func (f *Fitted) WriteYAML(w io.Writer, dataPath string) error {
	var y yamlText
	g := f.network.Graph
	y.comment("Fitted to %s, with n = %d and %d edges:", f.network.Name, g.N(), g.EdgeCount())
	y.comment("%s.", f.Null)
	switch {
	case f.Logistic != nil:
		y.logistic(f.Logistic, f.Covariates.Names(), dataPath)
	case f.Blocks != nil:
		y.blocks(f, dataPath)
	default:
		y.line("model: er\np: %v", g.Density())
	}
	_, err := io.WriteString(w, y.String())
	return err
}

// yamlText builds YAML with comments. Go's quoted strings are valid in YAML.
type yamlText struct{ strings.Builder }

func (y *yamlText) line(format string, args ...any) { fmt.Fprintf(y, format+"\n", args...) }

func (y *yamlText) comment(format string, args ...any) {
	y.line("# %s", oneLine(fmt.Sprintf(format, args...)))
}

// oneLine replaces whatever could end a comment, or is not allowed in one.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

func (y *yamlText) logistic(f *fit.LogisticFit, names []string, dataPath string) {
	y.comment("Rank %d with the intercept, deviance %.2f.", f.Rank, f.Deviance)
	if f.Rank <= len(names) {
		y.comment("A column that depends on earlier ones has the coefficient 0.")
	}
	y.line("model: logistic\nintercept: %v\ncoef:", f.Intercept)
	for c, name := range names {
		y.line("  - %-22v # %s", f.Coef[c], oneLine(name))
	}
	y.line("covariates: %q", dataPath)
}

func (y *yamlText) blocks(f *Fitted, dataPath string) {
	if len(f.Tried) > 1 {
		var scores []string
		for _, tried := range f.Tried {
			scores = append(scores, fmt.Sprintf("%d: %.2f", tried.K(), tried.ICL))
		}
		y.comment("ICL by number of blocks: %s.", strings.Join(scores, ", "))
	}
	y.line("model: sbm")
	if f.Levels != nil {
		y.line("labels: %q", dataPath)
	} else {
		y.line("proportions: %s", flowList(f.Blocks.Proportions))
	}
	y.line("probs:")
	for k, row := range f.Blocks.Probs {
		if f.Levels != nil {
			y.line("  - %s # %s", flowList(row), oneLine(f.Levels[k]))
		} else {
			y.line("  - %s", flowList(row))
		}
	}
	if f.Levels == nil && dataPath != "" {
		y.comment("To keep each node in its fitted block, put this in place of the proportions:")
		y.comment("labels: %q", dataPath)
	}
}

func flowList(values []float64) string { return strings.ReplaceAll(fmt.Sprint(values), " ", ", ") }
