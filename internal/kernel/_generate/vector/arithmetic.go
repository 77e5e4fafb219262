package main

func (k kernels) arithmetic() {
	k.produce("axpy", []string{"x *float64", "a float64"}, func() value {
		return k.addProduct(k.load("dst"), k.argument("a"), k.load("x"))
	})
	k.produce("mul", []string{"x *float64", "y *float64"}, func() value {
		return k.apply(multiply, k.load("x"), k.load("y"))
	})
	k.produce("affine", []string{"x *float64", "a float64", "b float64"}, func() value {
		return k.multiplyAdd(k.load("x"), k.argument("a"), k.argument("b"))
	})
	k.produce("fill", []string{"a float64"}, func() value { return k.argument("a") })
	k.produce("addDistance", []string{"x *float64", "a float64", "centre float64"}, func() value {
		distance := k.apply(and, k.apply(subtract, k.argument("centre"), k.load("x")), k.constant(1<<63-1))
		return k.addProduct(k.load("dst"), k.argument("a"), distance)
	})
	k.produce("variances", []string{"p *float64"}, func() value {
		p := k.load("p")
		return k.subtractProduct(p, p, p)
	})
	k.produce("polynomial", []string{"x *float64", "coefficients *float64", "count int"}, func() value {
		return k.polynomial(k.load("x"), "coefficients", "count")
	})
}

func (k kernels) reductions() {
	k.reduce("sum", []string{"x *float64"}, func(sums value) {
		k.accumulate(sums, k.load("x"))
	})
	k.reduce("dot", []string{"x *float64", "y *float64"}, func(sums value) {
		k.addProduct(sums, k.load("x"), k.load("y"))
	})
	k.reduce("squaredDistance", []string{"counts *int32", "y *float64"}, func(sums value) {
		gap := k.apply(subtract, k.loadCounts("counts"), k.load("y"))
		k.addProduct(sums, gap, gap)
	})
	k.reduce("sumCounts", []string{"counts *int32"}, func(sums value) {
		k.accumulate(sums, k.loadCounts("counts"))
	})
}
