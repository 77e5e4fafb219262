package fit

import "gonum.org/v1/gonum/stat/combin"

// terms are the monomials in a few variables up to an order, by rising degree.
// Variable 0 is the intercept. Within a degree, term k is monomial k of the other
// variables times the power of the intercept that makes up the degree.
type terms struct {
	order     int
	list      []term
	starts    []int   // of each degree, and the end
	monomials []term  // in the other variables, by rising degree
	raised    [][]int // by variable and term below the order, that term times the variable
}

type term struct {
	exponents      exponents
	degree         int
	parent, column int // the term is its parent times this variable, which is 0 if it can be
}

type exponents [maxExpandedColumns + 1]int

func termCount(variables, order int) int { return combin.Binomial(variables+order, order) }

func newTerms(variables, order int) *terms {
	ts := &terms{order: order, monomials: []term{{}}, raised: make([][]int, variables)}
	for k := 0; k < len(ts.monomials) && ts.monomials[k].degree < order; k++ {
		for c := max(1, ts.monomials[k].column); c < variables; c++ {
			child := term{ts.monomials[k].exponents, ts.monomials[k].degree + 1, k, c}
			child.exponents[c]++
			ts.monomials = append(ts.monomials, child)
		}
	}
	index := map[exponents]int{}
	for degree := range order + 1 {
		ts.starts = append(ts.starts, len(ts.list))
		for _, t := range ts.monomials[:termCount(variables-1, degree)] {
			t.exponents[0], t.degree = degree-t.degree, degree
			if t.exponents[0] > 0 {
				t.column = 0
			}
			parent := t.exponents
			parent[t.column]--
			t.parent, index[t.exponents] = index[parent], len(ts.list)
			ts.list = append(ts.list, t)
		}
	}
	ts.starts = append(ts.starts, len(ts.list))
	for c := range variables {
		for _, t := range ts.list[:ts.starts[order]] {
			t.exponents[c]++
			ts.raised[c] = append(ts.raised[c], index[t.exponents])
		}
	}
	return ts
}

// evaluate sets each term's value at delta, over the factorials of its exponents.
func (ts *terms) evaluate(values, delta []float64) {
	var ratios [maxExpandedColumns + 1][maxOrder + 1]float64
	for c, x := range delta {
		for power := 1; power <= ts.order; power++ {
			ratios[c][power] = x / float64(power)
		}
	}
	values[0] = 1
	for t := 1; t < len(values); t++ {
		term := &ts.list[t]
		values[t] = values[term.parent] * ratios[term.column][term.exponents[term.column]]
	}
}

// derivative returns the series of a derivative in one variable, given the function's own.
func (ts *terms) derivative(series []float64, variable int) (result []float64) {
	for _, raised := range ts.raised[variable] {
		if raised >= len(series) {
			break
		}
		result = append(result, series[raised])
	}
	return result
}
