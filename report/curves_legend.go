package report

import (
	"slices"
	"strings"

	"simstudy/report/internal/chart"
)

// caption says what is simulated and what is theory.
func (c *curves) caption() string {
	caption := "Points are simulated, and any lines only join them."
	switch {
	case strings.HasPrefix(c.column.name, "theory_"):
		caption = "All values are from theory."
	case c.theory && (c.acrossText() || len(c.xs) == 1):
		caption = "Points are simulated, and the dashes beside them are theory."
	case c.theory:
		caption = "Points are simulated, and thick lines are theory."
	}
	if c.band {
		caption += " A band holds 95% of simulated powers if the theory is right."
	}
	if c.undefined {
		caption += " A question mark stands where the statistic is undefined on every graph."
	}
	return caption
}

func (c *curves) legend() [][]chart.Key {
	colours, keys := c.seriesKeys()
	switch {
	case c.theory && !c.acrossText() && len(c.xs) > 1:
		keys = append(keys, chart.LineKey("theory", chart.Ink, chart.Solid))
	case c.theory:
		keys = append(keys, chart.MarkerKey("theory", chart.Ink, chart.Dash))
	}
	if c.theory && c.marker == none && c.count(c.test) == 1 {
		keys = slices.Insert(keys, 0, chart.MarkerKey("simulated", chart.Ink, c.markerOf(0)))
	}
	if c.band {
		keys = append(keys, chart.BandKey("95% binomial band", chart.Ink))
	}
	if c.bars {
		keys = append(keys, chart.IntervalKey("95% interval"))
	}
	if c.sizes {
		keys = append(keys, chart.LineKey("size under h0", chart.Ink, chart.DashDotted))
	}
	if c.alphas {
		keys = append(keys, chart.LineKey("nominal level", chart.Grey, chart.Dotted))
	}
	return [][]chart.Key{colours, keys}
}
