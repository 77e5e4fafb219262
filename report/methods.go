package report

import (
	"fmt"
	"math"
	"strings"

	"simstudy/design"
)

// methods returns a paragraph for the methods section of a paper.
func (s *study) methods(words []design.Statement) string {
	sentences := []string{fmt.Sprintf("We estimated rejection rates by Monte Carlo simulation with simstudy %s (sampler version %d), from the seed %d, with %s replicates in each cell.",
		s.Program, s.Sampler, s.Seed, replicateRange(s.rows))}
	leads := map[string]string{
		"Grid": "The design had ", "Truth": "Graphs were drawn from this model. ", "Null hypothesis": "The null model was this. ",
		"Tests": "The tests were ", "Level": "The nominal level was ",
	}
	for _, statement := range words {
		if statement.Topic != "Replicates" {
			sentences = append(sentences, leads[statement.Topic]+statement.Text)
		}
	}
	largest, hasSizes := 0.0, false
	for _, r := range s.rows {
		hasSizes = hasSizes || !math.IsNaN(r.Size)
		if r.PowerMCSE > largest {
			largest = r.PowerMCSE
		}
	}
	if hasSizes {
		sentences = append(sentences, "Sizes are the rejection rates of the same tests on graphs from the null model.")
	}
	if largest > 0 {
		sentences = append(sentences, fmt.Sprintf("The largest Monte Carlo standard error of a power was %.2g.", largest))
	}
	if len(s.Undefined) > 0 {
		sentences = append(sentences, "Graphs on which a statistic was undefined were left out of its rates.")
	}
	return strings.Replace(strings.Join(sentences, " "), "was this. The truth itself.", "was the same.", 1)
}
