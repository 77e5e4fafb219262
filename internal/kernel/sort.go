package kernel

// SortByClass lists the nodes of class k, in rising order, in order[starts[k]:starts[k+1]].
func SortByClass(classes, order []int32, starts []int) {
	clear(starts)
	next := starts[1:]
	for _, class := range classes {
		next[class]++
	}
	total := 0
	for k, size := range next {
		next[k], total = total, total+size
	}
	for i, class := range classes {
		order[next[class]] = int32(i)
		next[class]++
	}
}
