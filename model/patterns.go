package model

import (
	"simstudy/internal/kernel"
	"simstudy/internal/quadrature"
	"simstudy/internal/twofold"
)

// Precise is a number held to about 32 digits. Its Float method rounds it.
type Precise = twofold.Number

// Patterns are the probabilities that the edges of small subgraphs are present,
// whatever the other pairs: φ₁ to φ₁₀ of Ouadah, Robin and Latouche (2020), in
// order. They are precise because variances are small differences of them.
type Patterns struct {
	Edge, TwoStar, Triangle, Paw, ThreeStar, ThreePath, FourCycle, FourPath, FourStar Precise
	Fork                                                                              Precise // the tree with degrees 3, 2, 1, 1, 1
}

// scaled returns the patterns of the graphon times a factor.
func (p Patterns) scaled(factor float64) Patterns {
	power := twofold.Of(1)
	for _, sameSize := range [][]*Precise{
		{&p.Edge}, {&p.TwoStar}, {&p.Triangle, &p.ThreeStar, &p.ThreePath}, {&p.Paw, &p.FourCycle, &p.FourPath, &p.FourStar, &p.Fork},
	} {
		power = power.Times(factor)
		for _, pattern := range sameSize {
			*pattern = pattern.Mul(power)
		}
	}
	return p
}

// classMoments are the integrals, over one class of nodes, of the powers 0 to 4
// of the degree factor. A pattern's node of degree d takes the power d.
type classMoments [5]Precise

// momentsOf returns the moments of a rule's values, over a class with the given share.
func momentsOf(rule *quadrature.Rule, share Precise) (moments classMoments) {
	for i, weight := range rule.Weights {
		term := twofold.Of(weight)
		for power := range moments {
			moments[power], term = moments[power].Add(term), term.Times(rule.Values[i])
		}
	}
	return moments.times(share.Div(moments[0]))
}

func (m classMoments) times(factor Precise) classMoments {
	for power := range m {
		m[power] = m[power].Mul(factor)
	}
	return m
}

// patternsOf returns the patterns of K classes joined by a symmetric matrix, in O(K³) time.
func patternsOf(moments []classMoments, matrix [][]float64) Patterns {
	var total Precise
	for _, m := range moments {
		total = total.Add(m[0])
	}
	one := twofold.Of(1)
	classes := make([]classMoments, len(moments))
	for k, m := range moments {
		classes[k] = m.times(one.Div(total))
	}
	// attach joins each class to a neighbour of the given degree, with all that hangs from it.
	attach := func(degree int, hanging func(l int) Precise) []Precise {
		sums := make([]Precise, len(classes))
		for l, class := range classes {
			weight := class[degree].Mul(hanging(l))
			for k, p := range matrix[l] {
				sums[k] = sums[k].Add(weight.Times(p))
			}
		}
		return sums
	}
	// root sums over the class of a pattern's last node.
	root := func(degree int, branches ...[]Precise) (sum Precise) {
		for k, class := range classes {
			term := class[degree]
			for _, branch := range branches {
				term = term.Mul(branch[k])
			}
			sum = sum.Add(term)
		}
		return sum
	}
	leaf := attach(1, func(int) Precise { return one })
	path := attach(2, func(l int) Precise { return leaf[l] })
	edge := root(1, leaf)
	triangle, square := cycles(classes, matrix, edge.Float(), attach(2, func(int) Precise { return one }))
	return Patterns{
		Edge: edge, TwoStar: root(2, leaf, leaf), ThreeStar: root(3, leaf, leaf, leaf), FourStar: root(4, leaf, leaf, leaf, leaf),
		ThreePath: root(2, leaf, path), FourPath: root(2, path, path), Fork: root(3, leaf, leaf, path),
		Triangle: root(2, triangle), Paw: root(3, triangle, leaf), FourCycle: root(2, square),
	}
}

// cycles returns the weights of the triangles and four-cycles through a node of
// each class. rowSums are those of the matrix under the second moments. The one
// matrix product is in float64, on the differences from a centre, so that its
// error shrinks with the graphon's relief.
func cycles(classes []classMoments, matrix [][]float64, centre float64, rowSums []Precise) (triangles, squares []Precise) {
	size := len(classes)
	var mass Precise
	relief, weights := make([][]float64, size), make([]float64, size)
	for k, class := range classes {
		mass, weights[k], relief[k] = mass.Add(class[2]), class[2].Float(), make([]float64, size)
		kernel.Affine(relief[k], matrix[k], 1, -centre)
	}
	triangles, squares = make([]Precise, size), make([]Precise, size)
	weighted := make([]float64, size)
	for k := range classes {
		kernel.Mul(weighted, relief[k], weights)
		for l, class := range classes {
			paths := rowSums[k].Add(rowSums[l]).Sub(mass.Times(centre)).Times(centre).Add(twofold.Of(kernel.Dot(weighted, relief[l])))
			triangles[k] = triangles[k].Add(class[2].Mul(paths).Times(matrix[k][l]))
			squares[k] = squares[k].Add(class[2].Mul(paths).Mul(paths))
		}
	}
	return triangles, squares
}
