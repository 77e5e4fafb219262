package kernel

import (
	"os"
	"testing"
)

func TestLevelIsTheBestAvailable(t *testing.T) {
	levels := Levels()
	t.Log("comparing the kernels of", levels)
	if best := levels[len(levels)-1]; os.Getenv("SIMSTUDY_KERNEL") == "" && Level != best {
		t.Errorf("using %v, but %v is available", Level, best)
	}
}
