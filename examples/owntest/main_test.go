package main

func Example() {
	main()
	// Output:
	// n=200,times=2    degree          power 0.12
	// n=200,times=2    largest-degree  power 0.28
	// n=200,times=2.5  degree          power 0.27
	// n=200,times=2.5  largest-degree  power 0.67
	// n=200,times=3    degree          power 0.50
	// n=200,times=3    largest-degree  power 0.92
}
