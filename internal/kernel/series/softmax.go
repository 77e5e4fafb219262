package series

// The short exponential of the mean-field sweep.
const (
	SoftmaxFloor = -80.0    // keeps products of probabilities clear of the slow subnormal numbers
	SoftmaxShift = 0x1.8p52 // adding it rounds to an integer, held in the low bits
)

// Softmax is the Taylor polynomial of eˣ, highest power first.
var Softmax = [...]float64{1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1}
