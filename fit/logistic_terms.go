package fit

import "gonum.org/v1/gonum/stat/combin"

// terms are the monomials in a few variables up to an order, by rising degree.
// Variable 0 is the intercept.
type terms struct {
	order  int
	list   []term
	raised [][]int // by variable and term below the order, that term times the variable
}

type term struct {
	exponents      exponents
	degree         int
	parent, column int // the term is its parent times this variable
	lowered        int // the term over variable 0, if that divides it
	covariates     int // the term without its power of variable 0
}

type exponents [maxExpandedColumns + 1]int

func termCount(variables, order int) int { return combin.Binomial(variables+order, order) }

func newTerms(variables, order int) *terms {
	ts := &terms{order: order, list: []term{{}}, raised: make([][]int, variables)}
	index := map[exponents]int{{}: 0}
	for t := 0; t < len(ts.list) && ts.list[t].degree < order; t++ {
		for c := range variables {
			child := term{exponents: ts.list[t].exponents, degree: ts.list[t].degree + 1, parent: t, column: c}
			child.exponents[c]++
			if _, known := index[child.exponents]; !known {
				index[child.exponents] = len(ts.list)
				rest := child.exponents
				rest[0] = 0
				child.covariates = index[rest]
				ts.list = append(ts.list, child)
			}
			if c == 0 {
				ts.list[index[child.exponents]].lowered = t
			}
			ts.raised[c] = append(ts.raised[c], index[child.exponents])
		}
	}
	return ts
}

// evaluate sets each term's value at delta, over the factorials of its exponents.
func (ts *terms) evaluate(values, delta []float64) {
	values[0] = 1
	for t := 1; t < len(values); t++ {
		term := &ts.list[t]
		values[t] = values[term.parent] * (delta[term.column] / float64(term.exponents[term.column]))
	}
}

// derivative returns the series of a derivative in one variable, given the function's own.
func derivative(ts *terms, series []float64, variable int) (result []float64) {
	for _, raised := range ts.raised[variable] {
		if raised >= len(series) {
			break
		}
		result = append(result, series[raised])
	}
	return result
}
