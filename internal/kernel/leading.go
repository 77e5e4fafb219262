package kernel

// LeadingBits returns the first 16 bits of a probability, with 1 as 0.1111….
func LeadingBits(p float64) int { return min(int(p*0x1p16), 1<<16-1) }

// LeadingBytes splits the [LeadingBits] of each probability into a threshold and a second byte.
func LeadingBytes(first []Threshold, second []byte, probs []float64) {
	first, second = first[:len(probs)], second[:len(probs)]
	done := 0
	if Level >= AVX2 && len(probs) >= 16 {
		done = len(probs) &^ 15
		leadingBytesAVX2(&first[0], &second[0], &probs[0], done)
	}
	for j := done; j < len(probs); j++ {
		bits := LeadingBits(probs[j])
		first[j], second[j] = Flip(byte(bits>>8)), byte(bits)
	}
}
