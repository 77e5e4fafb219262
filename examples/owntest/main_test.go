package main

func Example() {
	main()
	// Output:
	// n=200,times=2    degree          power 0.1
	// n=200,times=2    largest-degree  power 0.3
	// n=200,times=2.5  degree          power 0.3
	// n=200,times=2.5  largest-degree  power 0.7
	// n=200,times=3    degree          power 0.5
	// n=200,times=3    largest-degree  power 0.9
}
