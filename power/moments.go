package power

import "math"

// moments holds the count, mean and central sums of powers of some values.
type moments struct{ count, mean, m2, m3, m4 float64 }

// meanOf returns the number and mean of the values that are not NaN. It is
// exact when they are all equal.
func meanOf(values []float64) (count, mean float64) {
	for len(values) > 0 && math.IsNaN(values[0]) {
		values = values[1:]
	}
	if len(values) == 0 {
		return 0, 0
	}
	present, sum := 0, 0.0
	for _, x := range values {
		if !math.IsNaN(x) {
			present++
			sum += x - values[0]
		}
	}
	return float64(present), values[0] + sum/float64(present)
}

// momentsOf returns the moments of the values that are not NaN.
func momentsOf(values []float64) moments {
	count, mean := meanOf(values)
	if count == 0 {
		return moments{}
	}
	var m2, m3, m4 float64
	for _, x := range values {
		if !math.IsNaN(x) {
			d := x - mean
			square := d * d
			m2, m3, m4 = m2+square, m3+square*d, m4+square*square
		}
	}
	return moments{count, mean, m2, m3, m4}
}

// plus returns the moments of both sets of values, by moving each to their common mean.
func (m moments) plus(other moments) moments {
	if m.count == 0 {
		return other
	}
	sum := moments{count: m.count + other.count}
	sum.mean = m.mean + (other.mean-m.mean)*other.count/sum.count
	for _, part := range []moments{m, other} {
		d := part.mean - sum.mean
		sum.m2 += part.m2 + part.count*d*d
		sum.m3 += part.m3 + d*(3*part.m2+part.count*d*d)
		sum.m4 += part.m4 + d*(4*part.m3+d*(6*part.m2+part.count*d*d))
	}
	return sum
}

func (m moments) average() float64 {
	if m.count == 0 {
		return math.NaN()
	}
	return m.mean
}

func (m moments) sd() float64 {
	if m.count < 2 {
		return math.NaN()
	}
	return math.Sqrt(m.m2 / (m.count - 1))
}

// sdError returns the standard error of sd, without assuming a normal law.
func (m moments) sdError() float64 {
	sd := m.sd()
	if !(sd > 0) {
		return sd
	}
	variance := (m.m4/m.count - sd*sd*sd*sd*(m.count-3)/(m.count-1)) / m.count
	return math.Sqrt(max(variance, 0)) / (2 * sd)
}

// comoments holds the count, means and central sums of products of some pairs.
type comoments struct{ count, meanX, meanY, xx, xy, yy float64 }

// comomentsOf returns those of the pairs in which neither is NaN.
func comomentsOf(xs, ys []float64) comoments {
	first := 0
	for first < len(xs) && math.IsNaN(xs[first]+ys[first]) {
		first++
	}
	if first == len(xs) {
		return comoments{}
	}
	// Sums about the first pair, which is near enough to the mean to keep the digits.
	var n, x, y, xx, xy, yy float64
	for i := first; i < len(xs); i++ {
		if dx, dy := xs[i]-xs[first], ys[i]-ys[first]; !math.IsNaN(dx + dy) {
			n, x, y, xx, xy, yy = n+1, x+dx, y+dy, xx+dx*dx, xy+dx*dy, yy+dy*dy
		}
	}
	return comoments{n, xs[first] + x/n, ys[first] + y/n, xx - x*x/n, xy - x*y/n, yy - y*y/n}
}

func (c comoments) plus(other comoments) comoments {
	if c.count == 0 {
		return other
	}
	count := c.count + other.count
	dx, dy := other.meanX-c.meanX, other.meanY-c.meanY
	weight := c.count * other.count / count
	return comoments{
		count, c.meanX + dx*other.count/count, c.meanY + dy*other.count/count,
		c.xx + other.xx + weight*dx*dx, c.xy + other.xy + weight*dx*dy, c.yy + other.yy + weight*dy*dy,
	}
}

// correlation is NaN unless both sides vary.
func (c comoments) correlation() float64 {
	if !(c.xx > 0 && c.yy > 0) {
		return math.NaN()
	}
	return max(-1, min(1, c.xy/(math.Sqrt(c.xx)*math.Sqrt(c.yy))))
}
