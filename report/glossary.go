package report

import (
	"slices"
	"strings"

	"simstudy/verdict"
)

// A term explains one row of a network's tests.
type term struct {
	Name, Meaning string
	Shape         shape
}

// A shape is a motif to draw, by the corners that each edge joins.
type shape struct {
	Edges    [][2][2]int
	Directed bool
}

// shapeOf takes pairs of the corners a to e of a small pentagon.
func shapeOf(edges string, directed bool) shape {
	corners := map[byte][2]int{'a': {22, 5}, 'b': {39, 18}, 'c': {33, 38}, 'd': {11, 38}, 'e': {5, 18}}
	s := shape{Directed: directed}
	for edge := range strings.FieldsSeq(edges) {
		s.Edges = append(s.Edges, [2][2]int{corners[edge[0]], corners[edge[1]]})
	}
	return s
}

const centred = " Each edge counts less its probability under the null, so 0 is as expected."

// glossary is by row, or else by test.
var glossary = map[string]term{
	"degree":           {Meaning: "The mean squared gap between each node's degree and the degree that the null expects."},
	"degree-variance":  {Meaning: "The variance of the degrees."},
	"motif:edge":       {Meaning: "Edges." + centred, Shape: shapeOf("eb", false)},
	"motif:two-star":   {Meaning: "Two edges at one node: high when degrees are unequal." + centred, Shape: shapeOf("ac ad", false)},
	"motif:three-star": {Meaning: "Three edges at one node: high when there are hubs.", Shape: shapeOf("ab ac ad", false)},
	"motif:four-star":  {Meaning: "Four edges at one node: high when there are large hubs.", Shape: shapeOf("ab ac ad ae", false)},
	"motif:triangle":   {Meaning: "Three nodes that are all linked: high when friends of friends are friends.", Shape: shapeOf("ac cd da", false)},
	"motif:four-cycle": {Meaning: "Four edges in a ring: high when there are groups that the null lacks.", Shape: shapeOf("bc cd de eb", false)},
	"motif:three-path": {Meaning: "Three edges in a row: high when busy nodes link to one another.", Shape: shapeOf("de eb bc", false)},
	"motif:paw":        {Meaning: "A triangle with a fourth edge at one corner: high when triangles gather at busy nodes.", Shape: shapeOf("ac cd da cb", false)},
	"motif:chi2":       {Meaning: "χ², the sum of the squares of the motifs' z: high when any of them is far from 0."},
	"motif:out-star":   {Meaning: "Two arcs from one node.", Shape: shapeOf("ac ad", true)},
	"motif:in-star":    {Meaning: "Two arcs to one node.", Shape: shapeOf("ca da", true)},
	"motif:two-path":   {Meaning: "Two arcs in a row: high when the nodes that receive most also send most.", Shape: shapeOf("da ac", true)},
	"motif:mutual":     {Meaning: "Both arcs between two nodes: high when ties are returned.", Shape: shapeOf("eb be", true)},
	"motif:transitive": {Meaning: "Two arcs in a row, with the arc that cuts the path short.", Shape: shapeOf("da ac dc", true)},
	"motif:cyclic":     {Meaning: "Three arcs in a ring.", Shape: shapeOf("da ac cd", true)},
	"spectral":         {Meaning: "The largest eigenvalue of what the null leaves unexplained: high when there are groups or hubs that it lacks."},
	"sgnq":             {Meaning: "Signed four-cycles: high when there is more than one community, whatever the degrees."},
	"score":            {Meaning: "Whether adding this term to the null would improve its fit."},
	"nac":              {Meaning: "Adjusted χ²: high when the nodes of one block share out their edges in different ways."},
	"stgof":            {Meaning: "Four-cycles, centred by a degree-corrected block model: high when it has too few blocks."},
	"ez":               {Meaning: "Triangles against what edges and two-stars imply: far from 0 when there are communities."},
	"max-deviation":    {Meaning: "The largest surplus or lack of edges between one node and one block."},
	"structure":        {Meaning: "A raw count, or a whole distribution, beside those of the graphs drawn from the null."},

	"structure:assortativity":   {Meaning: "The correlation between the degrees at the two ends of an edge."},
	"structure:shared-partners": {Meaning: "How many edges have each number of neighbours common to their ends. The statistic is the mean."},
	"structure:distances":       {Meaning: "How many pairs lie at each distance. The statistic is the mean."},
}

// glossaryOf explains the rows that a verdict rests on, each meaning once.
func glossaryOf(r *verdict.Result) (terms []term) {
	for _, row := range r.Rows {
		name := row.Test
		if glossary[name].Meaning == "" {
			name, _, _ = strings.Cut(name, ":")
		}
		t := glossary[name]
		t.Name = name
		if t.Meaning != "" && !slices.ContainsFunc(terms, func(other term) bool { return other.Name == name }) {
			terms = append(terms, t)
		}
	}
	return terms
}
