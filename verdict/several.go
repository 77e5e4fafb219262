package verdict

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"simstudy/gof"
	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/internal/tabular"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/stream"
)

// Combined is the outcome of [TestSeveral].
type Combined struct {
	Results []*Result // of each network
	Outcome Outcome
	// P combines those of the networks that have one, by Fisher's method.
	P, Alpha float64
	Sentence string
}

// TestSeveral judges independent networks, each against its own fit of one null, and then all together.
// nullFor returns the null of a network. It is called only if the options have none.
func TestSeveral(ctx context.Context, nets []*netfile.Network, options Options, nullFor func(*netfile.Network) (null.Null, error)) (*Combined, error) {
	c := &Combined{Alpha: cmp.Or(options.Alpha, 0.05)}
	options.wholeP = true
	for k, net := range nets {
		own := options.part(k, len(nets))
		own.Seed = stream.New(options.Seed, "networks").At(uint64(k))
		r := &Result{Network: net.Name, Space: net.Graph.Space(), N: nodesOf(net), Outcome: None, P: math.NaN(), Sentence: "No verdict: there is no pair of nodes."}
		var err error
		if own.Null == nil && nullFor != nil {
			own.Null, err = nullFor(net)
		}
		if err == nil && r.Space.Dyads() > 0 {
			r, err = Test(ctx, net, own)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", net.Name, err)
		}
		r.Group = cmp.Or(net.Group, net.Name)
		c.Results = append(c.Results, r)
	}
	c.conclude()
	return c, nil
}

func (c *Combined) conclude() {
	var pValues []float64
	rejected := 0
	for _, r := range c.Results {
		if r.Outcome != None {
			pValues, rejected = append(pValues, r.P), rejected+kernel.Bit(r.Outcome == Rejected)
		}
	}
	_, c.P = gof.Fisher(pValues)
	basis := fmt.Sprintf("at %s (p = %s over %s, with %d rejected alone)", percent(c.Alpha), formatP(c.P), prose.Count(len(pValues), "network"), rejected)
	switch {
	case pValues == nil:
		c.Outcome, c.Sentence = None, "No verdict: none of the networks has one."
	case c.P <= c.Alpha:
		c.Outcome, c.Sentence = Rejected, fmt.Sprintf("Rejected %s%s.", basis, c.sharedDepartures())
	default:
		c.Outcome, c.Sentence = NotRejected, fmt.Sprintf("Not rejected %s: taken together, the networks show no departure from the null, which does not prove it.", basis)
	}
}

// sharedDepartures names the rows that reject when they are combined alone, the clearest first.
func (c *Combined) sharedDepartures() string {
	pValues, heights := map[string][]float64{}, map[string]float64{}
	for _, r := range c.Results {
		for _, row := range r.Rows {
			if r.Outcome != None && row.Blocks == r.Blocks && len(row.NullZ) > 0 && row.Reason == "" {
				pValues[row.Test] = append(pValues[row.Test], row.MonteCarloP)
				heights[row.Test] += departure(&gof.VerdictRow{Result: row.Result, NullZ: row.NullZ})
			}
		}
	}
	combined := func(name string) float64 {
		_, p := gof.Fisher(pValues[name])
		return p
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(pValues)), func(name string) bool { return combined(name) > c.Alpha })
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(combined(a), combined(b)) })
	var clauses []string
	for _, name := range names[:min(len(names), mostNamed)] {
		clauses = append(clauses, prose.Printable(name)+" is too "+[]string{"low", "high"}[kernel.Bit(heights[name] > 0)])
	}
	if clauses == nil {
		return ""
	}
	return ": on the whole, " + prose.List(clauses, "and")
}

// WriteTable writes a line for each network, and then the verdict.
func (c *Combined) WriteTable(w io.Writer) error {
	cells := [][]string{{"network", "n", "edges", "p", "outcome"}}
	for _, r := range c.Results {
		outcome := string(r.Outcome)
		if r.Finding != "" {
			outcome += ": " + r.Finding
		} else if r.Outcome == None {
			outcome = r.Sentence
		}
		cells = append(cells, []string{prose.OneLine(r.Group), strconv.Itoa(r.N), strconv.Itoa(r.Edges), formatP(r.P), outcome})
	}
	_, err := fmt.Fprintf(w, "%s\n\n%s\n", strings.Join(align(cells), "\n"), c.Sentence)
	return err
}

// WriteJSON writes the verdict, with each network's as [Result.WriteJSON] does.
func (c *Combined) WriteJSON(w io.Writer) error {
	var networks []tabular.Record
	for _, r := range c.Results {
		networks = append(networks, append(tabular.Record{}.With("group", r.Group), r.Record()...))
	}
	return tabular.WriteJSON(w, tabular.Record{}.With("p_value", c.P).With("alpha", c.Alpha).With("outcome", c.Outcome).With("verdict", c.Sentence).With("networks", networks))
}

// WriteCSV writes a line for each network, with the combined verdict repeated on each.
func (c *Combined) WriteCSV(w io.Writer) error {
	var records []tabular.Record
	for _, r := range c.Results {
		records = append(records, tabular.Record{}.With("network", r.Group).With("n", r.N).With("edges", r.Edges).With("p_value", r.P).
			With("outcome", r.Outcome).With("finding", r.Finding).With("p_combined", c.P).With("outcome_combined", c.Outcome))
	}
	return tabular.WriteCSV(w, records)
}
